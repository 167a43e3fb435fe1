-- Fails if SQL has prepared a statement: its text is no number.
SELECT statement::pg_catalog.int4 FROM pg_catalog.pg_prepared_statement() WHERE from_sql
