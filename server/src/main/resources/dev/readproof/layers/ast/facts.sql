-- The graph that guard.policy.Facts describes. $1 lists the built-ins to include although they are
-- not VOLATILE. Oids from 16384 are of objects made after initdb.
WITH functions AS MATERIALIZED (
  SELECT p.*, l.lanname
  FROM pg_proc p
  JOIN pg_language l ON l.oid = p.prolang
  WHERE (p.oid > 16383 OR p.provolatile = 'v' OR l.lanname <> 'internal'
         OR p.proname = ANY (ARRAY(SELECT unnest(string_to_array($1::text, ','))::name)))
    -- SQL cannot call the plumbing of indexes, aggregates and sampling methods.
    AND 'internal'::regtype <> ALL (p.proargtypes)
),
relations AS MATERIALIZED (
  SELECT c.oid, c.relnamespace, c.relname, d.kind, d.tree, d.catalog, d.definition
  FROM (SELECT ev_class, 'view', ev_action, tableoid, oid FROM pg_rewrite
        WHERE oid > 16383 AND ev_type = '1'
        UNION ALL
        SELECT polrelid, 'row-level security of table', polqual, tableoid, oid FROM pg_policy
        WHERE polcmd IN ('r', '*')) AS d (oid, kind, tree, catalog, definition)
  JOIN pg_class c ON c.oid = d.oid AND (c.relkind = 'v' OR c.relrowsecurity)
),
-- pg_depend leaves out built-ins, so references are read from the stored parse trees.
trees (node, tree, catalog, definition) AS MATERIALIZED (
  SELECT concat('r', oid), concat(tree), catalog, definition FROM relations
  UNION ALL
  SELECT concat('t', contypid), concat(conbin), tableoid, oid FROM pg_constraint
  WHERE contypid > 16383
  UNION ALL
  SELECT concat('f', oid),
         concat(proargdefaults, CASE WHEN prosrc = '' THEN to_jsonb(f) ->> 'prosqlbody' END),
         'pg_proc'::regclass::oid, oid
  FROM functions f
  WHERE (proargdefaults IS NOT NULL OR prosrc = '') AND oid > 16383
),
families AS (
  SELECT o.amopfamily AS family, o.amopopr AS operator, c.opcintype AS type, c.opcdefault
  FROM pg_amop o
  LEFT JOIN pg_opclass c ON c.opcfamily = o.amopfamily AND c.opcintype = o.amoplefttype
  -- Btree and hash: these also serve ORDER BY, GROUP BY, DISTINCT and joins.
  WHERE o.oid > 16383 AND o.amopmethod IN (403, 405)
),
edges (source, target, link) AS (
  SELECT DISTINCT node, target, 'DEFINITION'
  FROM (SELECT t.node, k.letter || split_part(left(piece, 11), ' ', 1), k.letter
        FROM trees t,
             (VALUES ('funcid ', 'f'), ('fnoid ', 'f'), (':relid ', 'r'), (':resulttype ', 't'),
                (':typid ', 't'))
               AS k (field, letter),
             unnest((string_to_array(t.tree, k.field))[2:]) AS piece) AS found (node, target, letter)
  WHERE letter <> 'f' OR target IN (SELECT concat('f', oid) FROM functions)
  UNION ALL
  -- Types and operators stand in too many fields of a tree, and built-in ones lead nowhere.
  SELECT node, concat(k.letter, d.refobjid), 'DEFINITION'
  FROM trees t
  JOIN pg_depend d ON d.classid = t.catalog AND d.objid = t.definition
  JOIN (VALUES ('pg_type'::regclass, 't'), ('pg_operator', 'o')) AS k (catalog, letter)
    ON k.catalog = d.refclassid
  UNION ALL
  SELECT node, 'write', 'DEFINITION' FROM trees
  WHERE strpos(tree, ':hasForUpdate true') > 0
     OR (node LIKE 'f%' AND tree ~ ':commandType [2-9]')
  UNION ALL
  -- The setting also holds for the bodies of the functions that this one calls.
  SELECT concat('f', oid), 'old-strings', 'DEFINITION' FROM functions, unnest(proconfig) AS setting
  WHERE setting ~* '^standard_conforming_strings=(of|f|n|0)'
  UNION ALL
  -- A built-in that is declared again under another name.
  SELECT concat('f', alias.oid), concat('f', f.oid), 'CALL'
  FROM functions alias JOIN functions f ON f.prosrc = alias.prosrc AND f.oid < 16384
  WHERE alias.lanname = 'internal' AND alias.oid > 16383 AND f.lanname = 'internal'
  UNION ALL
  SELECT concat('f', aggfnoid::oid), concat('f', part::oid), 'CALL'
  FROM pg_aggregate,
       unnest(ARRAY[aggtransfn, aggfinalfn, aggcombinefn, aggmtransfn, aggminvtransfn, aggmfinalfn])
         AS part
  WHERE aggfnoid::oid > 16383 AND part::oid <> 0
  UNION ALL
  -- The planner may swap an operator for its commutator or negator, and MIN for a sort.
  SELECT concat('o', o.oid), target, 'CALL'
  FROM pg_operator o,
       unnest(ARRAY[concat('f', oprcode::oid), concat('o', oprcom), concat('o', oprnegate)]) AS target
  WHERE o.oid > 16383 AND target <> 'o0'
  UNION ALL
  SELECT concat('f', aggfnoid::oid), concat('o', aggsortop), 'CALL'
  FROM pg_aggregate WHERE aggsortop > 16383
  UNION ALL
  -- One operator of a family brings in the rest: a sort's equality, say, and its support functions.
  SELECT concat('o', operator), concat('g', family), 'CALL' FROM families
  UNION ALL
  SELECT concat('g', family), concat('o', operator), 'CALL' FROM families
  UNION ALL
  SELECT concat('g', amprocfamily), concat('f', amproc::oid), 'CALL' FROM pg_amproc WHERE oid > 16383
  UNION ALL
  SELECT concat('t', rngtypid), concat('g', c.opcfamily), 'CALL'
  FROM pg_range JOIN pg_opclass c ON c.oid = rngsubopc WHERE c.oid > 16383
  UNION ALL
  SELECT CASE WHEN type > 16383 THEN concat('t', type) ELSE 'every-query' END,
         concat('o', operator), 'CALL'
  FROM families WHERE opcdefault
  UNION ALL
  SELECT concat('t', rngtypid), concat('f', rngsubdiff::oid), 'DEFINITION'
  FROM pg_range WHERE rngtypid > 16383
  UNION ALL
  -- A cast hangs on whichever of its types is the rarer. to_json applies even an explicit one.
  SELECT CASE WHEN written AND (casttarget > 16383 OR castsource < 16384)
                THEN concat('n', casttarget)
              WHEN castsource > 16383 THEN concat('t', castsource)
              WHEN casttarget > 16383 THEN concat('t', casttarget)
              ELSE 'every-query' END,
         concat('f', castfunc),
         CASE WHEN written AND casttarget < 16384 AND castsource > 16383
                   AND casttarget NOT IN ('json'::regtype, 'jsonb'::regtype)
              THEN 'CAST' ELSE 'CALL' END
  FROM pg_cast, LATERAL (SELECT castcontext = 'e') AS context (written)
  WHERE oid > 16383 AND castfunc <> 0
)
SELECT json_build_object(
  'encoding',
  (SELECT CASE WHEN name = 'UTF8' THEN 'UTF8'
               WHEN name <> 'SQL_ASCII' AND pg_encoding_max_length(pg_char_to_encoding(name)) = 1
                 THEN 'SINGLE_BYTE'
               ELSE 'OTHER' END
   FROM getdatabaseencoding() AS name),
  'functions',
  (SELECT json_agg(json_build_array(
            concat('f', f.oid), CASE f.prokind WHEN 'a' THEN 'aggregate' ELSE 'function' END,
            n.nspname, f.proname, f.oid < 16384,
            CASE WHEN f.oid > 16383 THEN
              (SELECT e.extname FROM pg_depend d JOIN pg_extension e ON e.oid = d.refobjid
               WHERE d.classid = 'pg_proc'::regclass AND d.objid = f.oid AND d.deptype = 'e') END,
            f.provolatile = 'v', CASE WHEN unread THEN '' ELSE f.lanname END,
            CASE WHEN unread THEN '' ELSE f.prosrc END, f.pronargs - f.pronargdefaults,
            -- CALL also takes a procedure's OUT arguments.
     CASE WHEN f.provariadic <> 0 THEN 2147483647
          WHEN f.prokind = 'p' THEN greatest(f.pronargs, cardinality(f.proallargtypes))
          ELSE f.pronargs END,
            coalesce(t.typtype IN ('c', 'd', 'p') OR t.oid = ANY (ARRAY(
              SELECT c.casttarget FROM pg_cast c JOIN pg_type s ON s.oid = c.castsource
              WHERE c.oid > 16383 AND c.castcontext = 'i' AND s.typtype = 'c')), false)))
   FROM functions f
   -- No query can call a procedure or a trigger function, and their text is often the bulk.
   CROSS JOIN LATERAL (SELECT f.prokind = 'p' OR f.prorettype = 'trigger'::regtype) AS body (unread)
   JOIN pg_namespace n ON n.oid = f.pronamespace
   LEFT JOIN pg_type t ON t.oid = CASE WHEN f.pronargs = 1 AND f.provariadic <> 0
                                       THEN f.provariadic ELSE f.proargtypes[0] END),
  'subjects',
  (SELECT json_agg(json_build_array(s.node, s.kind, n.nspname, s.name))
   FROM (SELECT concat('r', oid), kind, relnamespace, relname FROM relations
         UNION
         SELECT concat('o', oid), 'operator', oprnamespace, oprname FROM pg_operator
         WHERE oid > 16383) AS s (node, kind, namespace, name)
   JOIN pg_namespace n ON n.oid = s.namespace),
  'edges', (SELECT json_agg(json_build_array(source, target, link)) FROM edges))
