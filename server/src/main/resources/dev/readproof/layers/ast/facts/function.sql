-- A function, an aggregate or a procedure. Any change writes a new row, with a new xmin.
-- version
it.oid, it.xmin
-- facts
(WITH setting (name, value) AS (
  SELECT lower(split_part(entry, '=', 1)), substr(entry, strpos(entry, '=') + 1)
  FROM unnest(it.proconfig) AS entry)
 SELECT json_build_object(
  'subject', json_build_object(
    'oid', it.oid::int8,
    'kind', CASE it.prokind WHEN 'a' THEN 'aggregate' ELSE 'function' END,
    'schema', (SELECT nspname FROM pg_namespace WHERE oid = it.pronamespace),
    'name', it.proname),
  'extension', ({extension}),
  'isVolatile', it.provolatile = 'v',
  'code', json_build_object(
    -- No query can call a procedure or a trigger function, and their text is often the bulk.
    'language', CASE WHEN unread THEN ''
                     WHEN l.lanname = 'internal' AND it.oid > 16383 AND it.prokind <> 'a'
                       AND cardinality(originals) = 0 THEN 'c'
                     ELSE l.lanname END,
    'source', CASE WHEN unread THEN '' ELSE it.prosrc END,
    'library', substring(it.probin FROM '([^/]+?)(?:\.so|\.dll|\.dylib)?$'),
    'searchPath', (SELECT value FROM setting WHERE name = 'search_path'),
    'runsAs', coalesce(
      (SELECT to_regrole(quote_ident(value))::int8 FROM setting
       WHERE name IN ('role', 'session_authorization') LIMIT 1),
      CASE WHEN it.prosecdef THEN it.proowner::int8 ELSE 0 END),
    'oldStrings', EXISTS (
      SELECT FROM setting WHERE name = 'standard_conforming_strings' AND value ~* '^(of|f|n|0)')),
  'signature', json_build_object(
    'parameters', ARRAY(
      SELECT json_build_object(
        'name', coalesce(names[place], ''), 'type', ({value-type}), 'content', ({content}))
      FROM unnest(it.proargtypes::oid[]) WITH ORDINALITY AS declared (type, place),
        LATERAL (SELECT CASE WHEN place = it.pronargs AND it.provariadic <> 0
                             THEN it.provariadic ELSE declared.type END) AS value (type)
      ORDER BY place),
    'types', it.proargtypes::text,
    'minArguments', it.pronargs - it.pronargdefaults,
    -- CALL also takes a procedure's OUT arguments.
    'maxArguments', CASE WHEN it.provariadic <> 0 THEN 2147483647
                         WHEN it.prokind = 'p' THEN greatest(it.pronargs, cardinality(it.proallargtypes))
                         ELSE it.pronargs END,
    'takesRow', EXISTS (
      SELECT FROM pg_type t
      WHERE t.oid = CASE WHEN it.pronargs = 1 AND it.provariadic <> 0
                         THEN it.provariadic ELSE it.proargtypes[0] END
        AND (t.typtype IN ('c', 'd', 'p') OR EXISTS (
          SELECT FROM pg_cast c JOIN pg_type s ON s.oid = c.castsource
          WHERE c.oid > 16383 AND c.casttarget = t.oid AND c.castcontext = 'i' AND s.typtype = 'c'))),
    'callable', 'internal'::regtype <> ALL (it.proargtypes)),
  'valueTypes', ARRAY(
    SELECT DISTINCT type::int8
    FROM unnest(coalesce(it.proallargtypes, it.proargtypes::oid[])
                || ARRAY[it.prorettype, a.aggtranstype, a.aggmtranstype]) AS type
    WHERE type > 16383),
  'links', (
    WITH trees (tree, classid, objid) AS (
      SELECT concat(it.proargdefaults, CASE WHEN it.prosrc = '' THEN to_jsonb(it) ->> 'prosqlbody' END),
             it.tableoid, it.oid
      WHERE it.oid > 16383 AND (it.proargdefaults IS NOT NULL OR it.prosrc = '')
    ), parts (catalog, oid) AS (
      SELECT it.tableoid, unnest(originals || ARRAY[a.aggtransfn, a.aggfinalfn, a.aggcombinefn,
                                   a.aggmtransfn, a.aggminvtransfn, a.aggmfinalfn]::oid[])
      -- The planner may swap MIN for a sort.
      UNION ALL SELECT 'pg_operator'::regclass, a.aggsortop
    ), {links}))
 FROM pg_language l
 LEFT JOIN pg_aggregate a ON a.aggfnoid = it.oid AND it.oid > 16383,
 LATERAL (SELECT
   it.prokind = 'p' OR it.prorettype = 'trigger'::regtype,
   -- The built-ins that this function declares again, under another name.
   CASE WHEN l.lanname = 'internal' AND it.oid > 16383 AND it.prokind <> 'a' THEN ARRAY(
     SELECT b.oid FROM pg_proc b WHERE b.oid < 16384 AND b.prosrc = it.prosrc AND b.prolang = l.oid) END,
   ARRAY(SELECT name FROM unnest(it.proargnames, it.proargmodes) AS argument (name, mode)
         WHERE coalesce(mode, 'i') IN ('i', 'b', 'v'))
   OFFSET 0) AS derived (unread, originals, names)
 WHERE l.oid = it.prolang)
-- rows
pg_catalog.pg_proc it
