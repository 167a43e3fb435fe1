CREATE SCHEMA IF NOT EXISTS supabase_migrations;
CREATE TABLE IF NOT EXISTS supabase_migrations.schema_migrations (
  version text PRIMARY KEY, statements text[], name text);
-- After each migration:
INSERT INTO supabase_migrations.schema_migrations (version, name) VALUES (:version, :name)
