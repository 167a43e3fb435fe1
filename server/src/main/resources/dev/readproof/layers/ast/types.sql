-- More of the graph in facts.sql: where each type is used. It grows with the number of tables, so it
-- is read only when a cast, a domain or an ordering makes some type refused.
WITH types AS MATERIALIZED (
  SELECT t.*, n.nspname
  FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace
  WHERE n.nspname NOT LIKE 'pg\_%temp\_%'
),
multiranges (range, multirange) AS (
  SELECT rngtypid, oidin(textout(to_jsonb(r) ->> 'rngmultitypid')) FROM pg_range r
  WHERE to_jsonb(r) ->> 'rngmultitypid' IS NOT NULL
),
parts (whole, part) AS (
  SELECT oid, typbasetype FROM types WHERE typbasetype <> 0
  UNION SELECT oid, typelem FROM types WHERE typelem <> 0
  UNION SELECT rngtypid, rngsubtype FROM pg_range
  UNION SELECT multirange, range FROM multiranges
  -- SQL can make an array or a multirange without naming its type.
  UNION SELECT oid, typarray FROM types WHERE typarray <> 0
  UNION SELECT range, multirange FROM multiranges
  UNION SELECT t.oid, a.atttypid
        FROM types t JOIN pg_attribute a ON a.attrelid = t.typrelid
        WHERE a.atttypid > 16383
           OR a.atttypid = ANY (ARRAY(SELECT casttarget FROM pg_cast WHERE oid > 16383))
),
edges (source, target) AS (
  SELECT concat(letter, whole), concat(letter, part) FROM parts, unnest(ARRAY['t', 'n']) AS letter
  UNION ALL SELECT concat('n', oid), concat('t', oid) FROM types
  UNION ALL SELECT concat('r', typrelid), concat('t', oid) FROM types WHERE typrelid <> 0
  UNION ALL SELECT concat('f', oid), concat('t', type)
            FROM pg_proc, unnest(coalesce(proallargtypes, proargtypes::oid[]) || prorettype) AS type
            WHERE type > 16383
  UNION ALL SELECT concat('f', aggfnoid::oid), concat('t', type)
            FROM pg_aggregate, unnest(ARRAY[aggtranstype, aggmtranstype]) AS type
            WHERE type > 16383
),
-- Statistics hold values of any type, which a query can sort or turn into JSON.
sampled (source, target) AS (
  SELECT DISTINCT concat('r', attrelid), target
  FROM pg_attribute,
       (SELECT concat('f', castfunc) FROM pg_cast
        WHERE oid > 16383 AND casttarget IN ('json'::regtype, 'jsonb'::regtype)
        UNION ALL
        SELECT concat('g', opcfamily) FROM pg_opclass
        WHERE oid > 16383 AND opcdefault AND opcmethod IN (403, 405)) AS code (target)
  WHERE attrelid < 16384
    AND atttypid IN (SELECT oid FROM pg_type WHERE typname IN ('anyarray', '_pg_statistic'))
)
SELECT json_build_object(
  'subjects',
  (SELECT json_agg(json_build_array(node, kind, nspname, typname))
   FROM (SELECT concat('n', oid), 'type', nspname, typname FROM types
         UNION ALL
         SELECT concat('r', typrelid), 'relation', nspname, typname FROM types WHERE typrelid <> 0)
          AS s (node, kind, nspname, typname)),
  'edges', (SELECT json_agg(json_build_array(source, target, link))
            FROM (SELECT *, 'CALL' FROM edges UNION ALL SELECT *, 'DEFINITION' FROM sampled)
              AS every (source, target, link)))
