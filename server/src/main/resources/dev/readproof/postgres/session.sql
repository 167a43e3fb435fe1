-- It runs under the login's search_path, so every name is qualified.
SELECT pg_catalog.pg_backend_pid(), SESSION_USER,
  pg_catalog.current_setting('TimeZone'), pg_catalog.current_setting('DateStyle'),
  (pg_catalog.date_part('epoch', pg_catalog.current_setting('statement_timeout')::pg_catalog.interval)
     OPERATOR(pg_catalog.*) 1000::pg_catalog.float8)::pg_catalog.int8
