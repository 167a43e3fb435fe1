-- The user's tables and views. A tool makes its record of migrations even when it finds none, so
-- that record does not count.
SELECT c.oid
FROM pg_catalog.pg_class c
JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')
  AND n.nspname !~ '^(pg_|information_schema$)'
  AND c.relname !~* ('^_*(schema|diesel_schema|prisma|sqlx|drizzle|django|gorp|knex|pg)_?migrations'
    || '(_lock)?$|^(flyway_schema_history|goose_db_version|alembic_version|ar_internal_metadata'
    || '|databasechangelog(lock)?)$')
