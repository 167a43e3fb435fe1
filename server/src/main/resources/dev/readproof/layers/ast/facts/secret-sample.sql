-- Each relation of which pg_stats shows the login something that it must not see: the catalogs'
-- columns that the key lists, and the expressions of an index on a table with row-level security.
-- version
it.schemaname, it.tablename
-- facts
json_build_object(
  'label', it.tablename,
  'columns', json_build_object('schemaname', it.schemaname, 'tablename', it.tablename))
-- rows
(SELECT s.schemaname, s.tablename
 FROM pg_catalog.unnest(key1::pg_catalog.text[]) AS secret (name), LATERAL (
   SELECT * FROM pg_catalog.pg_stats
   WHERE schemaname OPERATOR(pg_catalog.=) 'pg_catalog'
     AND tablename OPERATOR(pg_catalog.=) pg_catalog.split_part(name, '.', 1)::pg_catalog.name
     AND attname OPERATOR(pg_catalog.=) pg_catalog.split_part(name, '.', 2)::pg_catalog.name
   OFFSET 0) s
 WHERE s.most_common_vals IS NOT NULL OR s.histogram_bounds IS NOT NULL
   OR s.most_common_elems IS NOT NULL
 UNION
 SELECT n.nspname, c.relname
 FROM pg_catalog.pg_index i
 JOIN pg_catalog.pg_class c ON c.oid OPERATOR(pg_catalog.=) i.indexrelid
 JOIN pg_catalog.pg_namespace n ON n.oid OPERATOR(pg_catalog.=) c.relnamespace
 WHERE i.indexprs IS NOT NULL AND pg_catalog.row_security_active(i.indrelid)
   AND pg_catalog.has_any_column_privilege(i.indexrelid, 'SELECT')) it
