-- An operator that is not built in.
-- version
it.oid, it.xmin,
ARRAY(SELECT amopfamily FROM pg_catalog.pg_amop WHERE amopopr OPERATOR(pg_catalog.=) it.oid
      ORDER BY amoppurpose, amopfamily)
-- facts
json_build_object(
  'subject', json_build_object(
    'oid', it.oid::int8,
    'kind', 'operator',
    'schema', (SELECT nspname FROM pg_namespace WHERE oid = it.oprnamespace),
    'name', it.oprname),
  'extension', ({extension}),
  -- Without a value of such a type, PostgreSQL prefers a built-in operator of the same symbol.
  'needsTypes', ARRAY(
    SELECT t.oid::int8 FROM pg_type t
    WHERE t.oid IN (it.oprleft, it.oprright) AND t.oid > 16383
      AND t.typtype IN ('b', 'e') AND t.typcategory <> 'A'
      AND EXISTS (
        SELECT FROM pg_operator b, least(nullif(it.oprleft, 0), it.oprright) AS other
        WHERE b.oid < 16384 AND b.oprname = it.oprname AND b.oprkind = it.oprkind
          AND CASE WHEN other < 16384 THEN b.oprleft = other AND b.oprright = other
                   ELSE t.typcategory <> 'S' OR b.oprright = 'text'::regtype END)),
  'links', (
    WITH trees (tree, classid, objid) AS (SELECT '', 0::oid, 0::oid WHERE false
    ), parts (catalog, oid) AS (
      SELECT 'pg_proc'::regclass, it.oprcode::oid
      -- The planner may swap an operator for its commutator or negator.
      UNION ALL SELECT it.tableoid, unnest(ARRAY[it.oprcom, it.oprnegate])
      -- Btree and hash: their families also serve ORDER BY, GROUP BY, DISTINCT and joins.
      UNION ALL SELECT 'pg_opfamily'::regclass, amopfamily FROM pg_amop
                WHERE amopopr = it.oid AND amopmethod IN (403, 405)
    ), {links}))
-- rows
pg_catalog.pg_operator it
