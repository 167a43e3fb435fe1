-- The ForeignKeys of one table, with the columns from which to guess more. That reads its whole schema, so among
-- thousands of tables it is done only for one that has no key at all.
SELECT json_build_object('lookup', found.lookup, 'keys', (
  SELECT json_build_object(
    'table', c.oid::regclass,
    'declared', declared.keys,
    'keyColumns', CASE WHEN cardinality(declared.keys) > 0 AND EXISTS (
      SELECT FROM pg_catalog.pg_class t
      WHERE t.relkind IN ('r', 'p') AND t.relnamespace = c.relnamespace AND NOT t.relispartition OFFSET 2000) THEN '{}' ELSE
      -- include key-columns
    END)
  FROM pg_catalog.pg_class c
  CROSS JOIN LATERAL (SELECT ARRAY[c.relnamespace] AS schemas, ARRAY[c.oid] AS subjects) guessing
  CROSS JOIN LATERAL (SELECT
    -- include family
    AS oids OFFSET 0) family
  CROSS JOIN LATERAL (SELECT
    -- include keys-of
    AS keys OFFSET 0) declared
  WHERE c.oid = found.oid))
FROM
  -- include found
