-- A Relation: what it takes to build a query on one table.
SELECT json_build_object('lookup', found.lookup, 'relation', (
  SELECT json_build_object(
    'oid', c.oid::int8,
    'schema', (SELECT n.nspname FROM pg_catalog.pg_namespace n WHERE n.oid = c.relnamespace),
    'name', c.relname,
    'sqlName', c.oid::regclass,
    'kind',
      -- include kind
    , 'hasChildren', c.relhassubclass,
    'columns', ARRAY(
      SELECT json_build_object(
        'name', a.attname,
        'sqlName', quote_ident(a.attname),
        'type', format_type(a.atttypid, a.atttypmod),
        'readable', has_schema_privilege(c.relnamespace, 'USAGE') AND has_column_privilege(c.oid, a.attnum, 'SELECT'),
        'typeSteps',
          -- include type-steps
        )
      FROM pg_catalog.pg_attribute a
      WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
      ORDER BY a.attnum),
    'key', coalesce((
      SELECT key.names
      FROM pg_catalog.pg_index i
      CROSS JOIN LATERAL (
        SELECT array_agg(a.attname ORDER BY array_position(i.indkey::int2[], a.attnum)) AS names
        FROM pg_catalog.pg_attribute a
        WHERE a.attrelid = c.oid AND a.attnum = ANY ((i.indkey::int2[])[0:i.indnkeyatts - 1]) AND a.attnotnull) key
      WHERE i.indrelid = c.oid AND i.indisunique AND i.indisvalid AND i.indpred IS NULL
        AND cardinality(key.names) = i.indnkeyatts
      ORDER BY i.indisprimary DESC, i.indnkeyatts, i.indexrelid
      LIMIT 1), '{}'))
  FROM pg_catalog.pg_class c WHERE c.oid = found.oid)
  -- include has-closed-columns
  )
FROM
  -- include found
