-- The relations that a query names, with their columns. $1: a JSON array of [schema or null, name].
SELECT coalesce(json_agg(json_build_object(
  'index', wanted.ordinality - 1,
  'written', found.written,
  'columns', (
    SELECT coalesce(json_agg(json_build_object(
      'name', attname,
      'written', quote_ident(attname),
      'readable', has_column_privilege(attrelid, attnum, 'SELECT')) ORDER BY attnum), '[]')
    FROM pg_attribute
    WHERE attrelid = found.oid AND attnum > 0 AND NOT attisdropped)
  /* if scoped: , 'columnsWithheld', EXISTS (SELECT FROM scope_closed_columns a WHERE a.attrelid = found.oid) */
) ORDER BY wanted.ordinality), '[]')
FROM jsonb_array_elements($1::jsonb) WITH ORDINALITY AS wanted
CROSS JOIN LATERAL (
  SELECT c.oid, concat(quote_ident(wanted.value ->> 0) || '.', quote_ident(c.relname)) AS written
  FROM unnest(CASE WHEN wanted.value ->> 0 IS NOT NULL THEN ARRAY[wanted.value ->> 0] ELSE
    'pg_catalog'::text || coalesce(
      nullif(current_setting('readproof.schemas', true), '')::text[], current_schemas(false)::text[])
    END) WITH ORDINALITY AS path (schema, place)
  JOIN pg_namespace n ON n.nspname = path.schema::name
  JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = (wanted.value ->> 1)::name
  ORDER BY path.place
  LIMIT 1
) found
