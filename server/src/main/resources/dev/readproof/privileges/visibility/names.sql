-- The names that a policy can mean. Columns are listed for the relations named in the JSON array
-- $1, in any case. Functions are listed if $2 is true, and all tables' column names if $3 is.
WITH user_schema AS MATERIALIZED (
  SELECT oid, nspname FROM pg_catalog.pg_namespace
  WHERE nspname NOT LIKE 'pg\_%' AND nspname <> 'information_schema'
),

wanted AS MATERIALIZED (
  SELECT coalesce(jsonb_object_agg(lower(name), true), '{}') AS names
  FROM jsonb_array_elements_text($1::text::jsonb) name
),

relation AS MATERIALIZED (
  SELECT c.oid, c.relkind, n.nspname, c.relname
  FROM pg_catalog.pg_class c JOIN user_schema n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')
)

SELECT json_build_object(
  'schemas', ARRAY(SELECT nspname FROM user_schema ORDER BY 1),
  'relations', ARRAY(
    SELECT json_build_object('schema', nspname, 'name', relname, 'columns',
      CASE WHEN names -> lower(relname::text COLLATE "default") IS NULL THEN '{}' ELSE ARRAY(
        SELECT attname FROM pg_catalog.pg_attribute
        WHERE attrelid = r.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum) END)
    FROM relation r, wanted ORDER BY nspname, relname),
  'functions', ARRAY(
    SELECT json_build_object('schema', n.nspname, 'name', p.proname)
    FROM pg_catalog.pg_proc p JOIN pg_catalog.pg_namespace n ON n.oid = p.pronamespace
    WHERE $2::text::boolean GROUP BY n.nspname, p.proname),
  'columns', ARRAY(
    SELECT DISTINCT attname FROM relation r JOIN pg_catalog.pg_attribute ON attrelid = r.oid
    WHERE $3::text::boolean AND r.relkind <> 'v' AND attnum > 0 AND NOT attisdropped))
