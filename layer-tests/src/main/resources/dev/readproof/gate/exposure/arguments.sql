-- The value of an argument under a key. Some names say that a key would leave no row to show.
CREATE FUNCTION pg_temp.argument(type oid, name text, key int) RETURNS text LANGUAGE sql AS $$
  SELECT coalesce(
    (SELECT pg_temp.fitting(type, -1, ARRAY[CASE
       WHEN name ~* 'tenant' OR EXISTS (SELECT FROM unnest(columns) AS c WHERE strpos(lower(name), lower(c)) > 0)
         THEN CASE key % 2 WHEN 1 THEN own ELSE other END END]) FROM pg_temp.tenant_rule),
    (SELECT pg_temp.fitting(type, -1, ARRAY[CASE
       WHEN (pg_temp.base_type(type)).typcategory = 'D'
         THEN CASE WHEN name ~* 'from|start|since|after|begin' THEN '1900-01-01' WHEN name ~* 'to$|end|until|before' THEN '2999-01-01' END
       WHEN name ~* 'offset|skip' THEN '0'
       WHEN name ~* 'page$|page_?(no|num)' THEN '1'
       WHEN name ~* 'id$' THEN NULL
       -- A lower bound that every key is above, and a search that every text matches.
       WHEN key = pg_temp.key_of(1, false) AND (pg_temp.base_type(type)).typcategory = 'N' THEN '1'
       WHEN key = pg_temp.key_of(2, false) AND (pg_temp.base_type(type)).typcategory = 'S' THEN '' END])),
    pg_temp.keyed(type, -1, key))
$$;

-- Sets of values for a named query, in the types that PostgreSQL infers for its parameters.
-- If it cannot tell, the declared types stand in, and the server will say what is wrong.
CREATE FUNCTION pg_temp.query_arguments(query text, sql text, names text[], declared text[])
RETURNS SETOF text[] LANGUAGE plpgsql AS $$
DECLARE
  inferred oid[];
BEGIN
  BEGIN
    EXECUTE 'PREPARE readproof_query AS ' || sql;
    inferred := (SELECT parameter_types::oid[] FROM pg_catalog.pg_prepared_statements WHERE name = 'readproof_query');
    DEALLOCATE readproof_query;
  EXCEPTION WHEN OTHERS THEN
    NULL;
  END;
  RETURN QUERY
  SELECT DISTINCT ARRAY(
    SELECT pg_temp.argument(
             CASE WHEN kind = 'boolean' THEN 'boolean'::regtype::oid
                  WHEN kind = 'string' THEN coalesce(inferred[place], 'text'::regtype::oid)
                  ELSE 'integer'::regtype::oid END,
             names[place], pg_temp.key_of(shape, other))
    FROM unnest(declared) WITH ORDINALITY AS parameter (kind, place) ORDER BY place)
  FROM (SELECT generate_series(0, 2) UNION SELECT number FROM pg_temp.shape WHERE source = 'query ' || query) AS shapes (shape),
       unnest('{f,t}'::boolean[]) AS other;
END
$$
