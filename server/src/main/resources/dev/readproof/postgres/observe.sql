-- Whether the transaction wrote, and where row-level security applied. Until the rollback, our
-- locks name every table that the query read, through views too.
SELECT pg_catalog.pg_current_xact_id_if_assigned(),
  (SELECT pg_catalog.json_agg(DISTINCT relation::pg_catalog.regclass::pg_catalog.text)
   FROM pg_catalog.pg_lock_status()
   WHERE pid OPERATOR(pg_catalog.=) pg_catalog.pg_backend_pid()
     AND pg_catalog.row_security_active(relation))
