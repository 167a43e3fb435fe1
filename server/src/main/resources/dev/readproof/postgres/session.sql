-- It runs under the login's search_path, so every name is qualified.
SELECT pg_catalog.pg_backend_pid(), SESSION_USER, pg_catalog.current_setting('TimeZone'),
  pg_catalog.current_setting('DateStyle'), pg_catalog.current_setting('statement_timeout')
