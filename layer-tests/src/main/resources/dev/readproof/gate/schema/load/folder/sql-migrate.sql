CREATE TABLE IF NOT EXISTS gorp_migrations (id text PRIMARY KEY, applied_at timestamptz);
-- After each migration:
INSERT INTO gorp_migrations VALUES (:name, now())
