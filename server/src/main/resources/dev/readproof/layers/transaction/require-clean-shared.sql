-- Fails if there is a prepared statement or an advisory lock: neither text is a number.
SELECT statement::pg_catalog.int4 FROM pg_catalog.pg_prepared_statement() WHERE from_sql
UNION ALL
SELECT locktype::pg_catalog.int4 FROM pg_catalog.pg_lock_status()
WHERE pid OPERATOR(pg_catalog.=) pg_catalog.pg_backend_pid()
  AND locktype OPERATOR(pg_catalog.=) 'advisory'
