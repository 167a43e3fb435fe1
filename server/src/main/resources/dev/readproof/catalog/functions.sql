-- The Routines that the TypedName $1 means, with their source; without a name, all of the user's own.
WITH typed AS MATERIALIZED (
  SELECT * FROM json_to_record($1::text::json) AS typed
    -- include typed
), own AS MATERIALIZED (
  SELECT p.oid, p.proname, p.pronamespace FROM pg_catalog.pg_proc p
  WHERE p.pronamespace IN (SELECT n.oid FROM pg_catalog.pg_namespace n WHERE
      -- include user-schema
    ) IS TRUE
    AND NOT EXISTS (
      SELECT FROM /* unscoped */ pg_catalog.pg_depend d
      WHERE d.classid = 'pg_catalog.pg_proc'::regclass AND d.objid = p.oid AND d.deptype IN ('e', 'i') OFFSET 0)
), wanted AS MATERIALIZED (
  SELECT own.oid FROM own WHERE (SELECT name IS NULL FROM typed)
  UNION ALL
  SELECT p.oid FROM typed, pg_catalog.pg_proc p
  WHERE typed.name IS NOT NULL AND (p.proname = typed.whole OR p.oid = ANY (typed.oids)
    OR translate(p.proname, typed.variants, typed.folded) = translate(typed.name, typed.variants, typed.folded)
    AND (typed.schema IS NULL OR translate(typed.schema, typed.variants, typed.folded) = (
      SELECT translate(n.nspname, typed.variants, typed.folded)
      FROM pg_catalog.pg_namespace n WHERE n.oid = p.pronamespace))))
SELECT json_build_object(
  'routines', ARRAY(
    SELECT routine FROM wanted CROSS JOIN LATERAL (
      SELECT json_build_object(
        'oid', p.oid::int8,
        'name', p.pronamespace::regnamespace || '.' || quote_ident(p.proname),
        'kind', CASE p.prokind WHEN 'p' THEN 'procedure' WHEN 'a' THEN 'aggregate' WHEN 'w' THEN 'window' ELSE 'function' END,
        'arguments', coalesce(pg_get_function_arguments(p.oid), ''),
        'result', pg_get_function_result(p.oid),
        'language', (SELECT l.lanname FROM pg_catalog.pg_language l WHERE l.oid = p.prolang),
        'volatility', CASE p.provolatile WHEN 'i' THEN 'immutable' WHEN 's' THEN 'stable' ELSE 'volatile' END,
        'definer', CASE WHEN p.prosecdef THEN p.proowner::regrole END,
        'settings', coalesce(p.proconfig, '{}'),
        'executable', has_function_privilege(p.oid, 'EXECUTE') AND has_schema_privilege(p.pronamespace, 'USAGE'),
        'comment', (
          SELECT d.description FROM /* unscoped */ pg_catalog.pg_description d
          WHERE d.objoid = p.oid AND d.classoid = 'pg_catalog.pg_proc'::regclass),
        'source', CASE
          WHEN (SELECT name IS NULL FROM typed) THEN NULL
          WHEN p.prokind = 'a' AND p.prosrc <> '' THEN (
            SELECT concat('SFUNC = ', g.aggtransfn, ', STYPE = ', g.aggtranstype::regtype,
              ', FINALFUNC = ' || nullif(g.aggfinalfn::oid, 0)::regproc, ', INITCOND = ' || quote_literal(g.agginitval))
            FROM pg_catalog.pg_aggregate g WHERE g.aggfnoid = p.oid)
          -- From 14, a BEGIN ATOMIC body is kept as a tree.
          WHEN p.prosrc = '' THEN pg_get_functiondef(p.oid)
          ELSE p.prosrc END)
      FROM pg_catalog.pg_proc p WHERE p.oid = wanted.oid AND
        -- include routine-still-there
      OFFSET 0) described (routine)),
  'others', CASE WHEN EXISTS (TABLE wanted) THEN '{}' ELSE ARRAY(
    SELECT json_build_object('sqlName', p.pronamespace::regnamespace || '.' || quote_ident(p.proname), 'name', p.proname)
    FROM pg_catalog.pg_proc p WHERE (SELECT name IS NOT NULL FROM typed)) END)
