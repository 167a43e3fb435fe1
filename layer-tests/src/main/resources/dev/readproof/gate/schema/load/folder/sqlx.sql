CREATE TABLE IF NOT EXISTS _sqlx_migrations (
  version bigint PRIMARY KEY, description text NOT NULL,
  installed_on timestamptz NOT NULL DEFAULT now(), success boolean NOT NULL,
  checksum bytea NOT NULL, execution_time bigint NOT NULL);
-- After each migration:
INSERT INTO _sqlx_migrations VALUES (:version, :name, now(), true, '', 0)
