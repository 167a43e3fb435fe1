-- Every relation, or with $1 = 'routine' every routine, in whose name or schema a bad byte could be.
SELECT coalesce(json_agg(json_build_object('oid', o.oid::int8, 'schema', n.nspname, 'name', o.name)), '[]')
FROM (
  SELECT oid, relnamespace, relname FROM pg_catalog.pg_class WHERE $1::text = 'relation'
  UNION ALL
  SELECT oid, pronamespace, proname FROM pg_catalog.pg_proc WHERE $1::text = 'routine') o (oid, namespace, name)
JOIN pg_catalog.pg_namespace n ON n.oid = o.namespace
WHERE n.nspname || o.name ~ '[^[:ascii:]]'
