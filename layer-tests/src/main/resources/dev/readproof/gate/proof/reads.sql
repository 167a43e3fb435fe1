-- A read of each table and view, of the columns that the given role may read.
SELECT name,
       format('SELECT %s FROM %s', CASE WHEN readable.every THEN '*' ELSE coalesce(readable.names, '*') END, name) AS sql,
       has_any_column_privilege(login, r.oid, 'SELECT') AND has_schema_privilege(login, relnamespace, 'USAGE') AS granted,
       CASE WHEN relkind = 'f' THEN 'It is a foreign table, and the gate connects to no other server.' END AS obstacle
FROM CAST(? AS name) AS login, pg_temp.own_relation r,
LATERAL (
  SELECT bool_and(allowed) AS every,
         string_agg(quote_ident(attname), ', ' ORDER BY attnum) FILTER (WHERE allowed) AS names
  FROM pg_catalog.pg_attribute, has_column_privilege(login, attrelid, attnum, 'SELECT') AS allowed
  WHERE attrelid = r.oid AND attnum > 0 AND NOT attisdropped) AS readable
ORDER BY name
