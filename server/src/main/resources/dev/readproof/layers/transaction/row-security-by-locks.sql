-- The same, when nobody knows which tables the query read. Until the rollback, our locks name them.
SELECT pg_catalog.json_agg(DISTINCT relation::pg_catalog.regclass::pg_catalog.text)
FROM pg_catalog.pg_lock_status()
WHERE pid OPERATOR(pg_catalog.=) pg_catalog.pg_backend_pid()
  AND pg_catalog.row_security_active(relation)
