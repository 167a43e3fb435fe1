-- The ForeignKeys of one table. If it has none, the columns from which to guess them.
SELECT json_build_object('lookup', found.lookup, 'keys', (
  SELECT json_build_object(
    'table', c.oid::regclass,
    'declared', declared.keys,
    'keyColumns', CASE WHEN cardinality(declared.keys) > 0 THEN '{}' ELSE
      -- include key-columns
    END)
  FROM pg_catalog.pg_class c
  CROSS JOIN LATERAL (SELECT ARRAY[c.relnamespace] AS schemas) guessing
  CROSS JOIN LATERAL (SELECT
    -- include family
    AS oids OFFSET 0) family
  CROSS JOIN LATERAL (SELECT
    -- include keys-of
    AS keys OFFSET 0) declared
  WHERE c.oid = found.oid))
FROM
  -- include found
