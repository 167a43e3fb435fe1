-- How to read, compare and order the rows of the relation whose oid is $1. It names no type.
WITH RECURSIVE typed AS (
  -- Each column's type, followed down through domains and arrays.
  SELECT attnum, atttypid AS type, false AS in_domain, false AS in_array
  FROM pg_attribute WHERE attrelid = $1::oid AND attnum > 0 AND NOT attisdropped
  UNION ALL
  SELECT typed.attnum, CASE t.typtype WHEN 'd' THEN t.typbasetype ELSE t.typelem END,
         typed.in_domain OR t.typtype = 'd', typed.in_array OR t.typtype <> 'd'
  FROM typed JOIN /* unscoped */ pg_type t ON t.oid = typed.type
  WHERE t.typtype = 'd' OR (t.typcategory = 'A' AND t.typelem <> 0)
), columns AS (
  SELECT a.attnum, a.attname, a.attnotnull,
    has_column_privilege(a.attrelid, a.attnum, 'SELECT') AS readable,
    CASE
      WHEN t.oid = 'json'::regtype AND NOT typed.in_array THEN 'JSON'
      -- `=` cannot infer its other side for a domain over an enum.
      WHEN t.typtype = 'e' AND typed.in_domain AND NOT typed.in_array THEN 'TEXT'
      -- These take a name as input, but compare as a number.
      WHEN t.typname LIKE 'reg%' AND t.typnamespace = 'pg_catalog'::regnamespace THEN 'TEXT'
      WHEN t.typcategory IN ('E', 'I', 'R', 'S') OR EXISTS (
        SELECT FROM pg_opclass o JOIN pg_am m ON m.oid = o.opcmethod
        WHERE o.opcintype = t.oid AND o.opcdefault AND m.amname = 'btree') THEN 'VALUE'
      ELSE 'TEXT'
    END AS comparison,
    CASE
      WHEN typed.in_array THEN 'NONE'
      WHEN t.typtype = 'e' OR t.oid = ANY (
        '{bool,int2,int4,int8,oid,date,time,timestamp,timestamptz,uuid,text,varchar,name}'::regtype[])
        THEN CASE WHEN l.collisdeterministic IS FALSE THEN 'LOOSE' ELSE 'EXACT' END
      WHEN t.oid = ANY ('{numeric,float4,float8,interval,bpchar,inet}'::regtype[]) THEN 'LOOSE'
      ELSE 'NONE'
    END AS ordering
  FROM typed
  JOIN /* unscoped */ pg_type t ON t.oid = typed.type
   AND NOT (t.typtype = 'd' OR (t.typcategory = 'A' AND t.typelem <> 0))
  JOIN pg_attribute a ON a.attrelid = $1::oid AND a.attnum = typed.attnum
  LEFT JOIN pg_collation l ON l.oid = a.attcollation
), indexes AS (
  -- The B-trees that can give rows in the order of readable columns.
  SELECT i.indexrelid, i.indisprimary, i.indisunique AND bool_and(c.attnotnull) AS identifies,
         json_agg(c.attname ORDER BY k) AS keys
  FROM pg_index i
  CROSS JOIN generate_series(0, i.indnkeyatts - 1) AS k
  JOIN pg_opclass o ON o.oid = i.indclass[k]
  JOIN pg_am m ON m.oid = o.opcmethod
  LEFT JOIN columns c ON c.attnum = i.indkey[k]
  WHERE i.indrelid = $1::oid AND i.indisvalid AND i.indpred IS NULL
  GROUP BY i.indexrelid, i.indisprimary, i.indisunique
  HAVING bool_and(coalesce(c.readable, false) AND o.opcdefault AND m.amname = 'btree')
)
SELECT coalesce((
  SELECT json_build_object(
    'columns', (
      SELECT coalesce(json_agg(json_build_object(
        'name', attname, 'readable', readable, 'comparison', comparison, 'ordering', ordering)
        ORDER BY attnum), '[]')
      FROM columns),
    'indexed', coalesce(best.keys, '[]'),
    -- Unlike partitions, tables that inherit may repeat their parent's key.
    'indexIdentifies', coalesce(best.identifies, false) AND (r.relkind = 'p' OR NOT r.relhassubclass),
    'addressable',
      r.relkind IN ('r', 'm') AND NOT r.relhassubclass AND has_table_privilege(r.oid, 'SELECT'))
  FROM pg_class r
  LEFT JOIN (
    SELECT * FROM indexes ORDER BY indisprimary DESC, identifies DESC, indexrelid LIMIT 1
  ) best ON true
  WHERE r.oid = $1::oid), 'null')
