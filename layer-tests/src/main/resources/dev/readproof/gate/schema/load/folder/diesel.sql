CREATE TABLE IF NOT EXISTS __diesel_schema_migrations (
  version varchar(50) PRIMARY KEY, run_on timestamp NOT NULL DEFAULT now());
-- After each migration:
INSERT INTO __diesel_schema_migrations VALUES (:version)
