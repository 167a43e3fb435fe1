-- As `listing`: a TableListing of the schema that the TypedName $1 means, or of all the user's.
-- include portable-tables
, typed AS (
  -- include portable-typed
  FROM (SELECT $1::text::json AS parameter) given
), listed AS (
  SELECT t.* FROM tables t, typed
  WHERE CASE
    WHEN typed.name IS NULL THEN t.own
    WHEN EXISTS (SELECT 1 FROM information_schema.schemata s WHERE s.schema_name IN (typed.name, typed.whole))
      THEN t.schema_name IN (typed.name, typed.whole)
    ELSE translate(t.schema_name, typed.variants, typed.folded) = translate(typed.name, typed.variants, typed.folded) END
), listing AS (
  SELECT json_build_object(
    'schemaNames', ARRAY(SELECT s.schema_name::text FROM information_schema.schemata s),
    'relations', ARRAY(
      SELECT json_build_object('schema', schema_name, 'sqlName', sql_name, 'kind', kind, 'readable', true, 'rowSecurity', false)
      FROM listed)) AS listing)
