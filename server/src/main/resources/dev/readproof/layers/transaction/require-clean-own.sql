-- Releases advisory locks, and fails if SQL has prepared a statement: its text is no number.
SELECT pg_catalog.pg_advisory_unlock_all(),
  (SELECT statement::pg_catalog.int4 FROM pg_catalog.pg_prepared_statement() WHERE from_sql)
