-- The ForeignKeys of one table. It comes with the columns from which to guess more.
SELECT json_build_object('lookup', found.lookup, 'keys', (
  SELECT json_build_object(
    'table', c.oid::regclass,
    'declared',
      -- include keys-of
    , 'keyColumns',
      -- include key-columns
    )
  FROM pg_catalog.pg_class c
  CROSS JOIN LATERAL (SELECT ARRAY[c.relnamespace] AS schemas, ARRAY[c.oid] AS subjects) guessing
  CROSS JOIN LATERAL (SELECT
    -- include family
    AS oids OFFSET 0) family
  WHERE c.oid = found.oid))
FROM
  -- include found
