CREATE TABLE IF NOT EXISTS schema_migrations (version bigint PRIMARY KEY, dirty boolean NOT NULL);
-- After each migration:
TRUNCATE schema_migrations;
INSERT INTO schema_migrations VALUES (:version, false)
