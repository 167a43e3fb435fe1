-- $1 and $2 are our timeouts. A stricter one that an administrator gave the login is kept.
-- $3 says whether the settings end with the transaction.
SELECT
  CASE WHEN NOT (pg_catalog.current_setting('statement_timeout')::pg_catalog.interval
                   OPERATOR(pg_catalog.>) '0'::pg_catalog.interval
             AND pg_catalog.current_setting('statement_timeout')::pg_catalog.interval
                   OPERATOR(pg_catalog.<) $1::pg_catalog.interval)
       THEN pg_catalog.set_config('statement_timeout', $1, $3::pg_catalog.bool) END,
  CASE WHEN NOT (pg_catalog.current_setting('lock_timeout')::pg_catalog.interval
                   OPERATOR(pg_catalog.>) '0'::pg_catalog.interval
             AND pg_catalog.current_setting('lock_timeout')::pg_catalog.interval
                   OPERATOR(pg_catalog.<) $2::pg_catalog.interval)
       THEN pg_catalog.set_config('lock_timeout', $2, $3::pg_catalog.bool) END,
  -- These two change how PostgreSQL reads a string literal.
  pg_catalog.set_config('standard_conforming_strings', 'on', $3::pg_catalog.bool),
  pg_catalog.set_config('backslash_quote', 'safe_encoding', $3::pg_catalog.bool)
