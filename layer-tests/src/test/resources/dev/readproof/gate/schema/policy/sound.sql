-- A schema that keeps to readproof.yaml, with all that makes rows hard to plant.
CREATE ROLE agent LOGIN;
CREATE ROLE analyst LOGIN;
REVOKE CREATE ON SCHEMA public FROM PUBLIC;
CREATE SCHEMA vault;
CREATE TYPE mood AS ENUM ('calm', 'cross');
CREATE DOMAIN postcode AS varchar(5) NOT NULL CHECK (VALUE ~ '^[A-Z]{2}[0-9]{3}$');

CREATE TABLE tenants (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text NOT NULL UNIQUE);
INSERT INTO tenants (name) VALUES ('a real row');
CREATE TABLE users (
  id bigserial PRIMARY KEY, tenant_id int NOT NULL REFERENCES tenants,
  name text NOT NULL CHECK (length(name) > 20), status varchar(8) NOT NULL DEFAULT 'new',
  nickname text, deleted_at timestamptz, updated_at timestamptz NOT NULL DEFAULT now(),
  email text NOT NULL UNIQUE CHECK (email LIKE '%@%'), diagnosis text, pin char(2) NOT NULL,
  salary numeric(8, 2) NOT NULL CHECK (salary > 0), born date NOT NULL, flagged boolean NOT NULL,
  token uuid NOT NULL UNIQUE, profile jsonb NOT NULL, codes text[] NOT NULL, temper mood NOT NULL,
  home postcode, salt bytea, balance bigint, seen_from inet NOT NULL,
  initials text GENERATED ALWAYS AS (left(name, 2)) STORED);
INSERT INTO users (tenant_id, name, email, diagnosis, pin, salary, born, flagged, token, profile, codes, temper, home, seen_from)
VALUES (1, 'a real row with a long name', 'real@example.com', 'a real row', '12', 1, '1990-01-01', false,
        gen_random_uuid(), '{}', '{}', 'calm', 'AB123', '10.1.1.1');
CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.updated_at := clock_timestamp(); RETURN NEW; END';
CREATE TRIGGER touch BEFORE UPDATE ON users FOR EACH ROW EXECUTE FUNCTION touch();

CREATE TABLE orders (
  id uuid PRIMARY KEY, tenant_id smallint NOT NULL, user_id bigint NOT NULL REFERENCES users,
  state text NOT NULL CHECK (state IN ('draft', 'paid')), total numeric NOT NULL,
  is_public boolean NOT NULL DEFAULT false, UNIQUE (tenant_id, user_id, state));
CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS
  $$ BEGIN NEW.tenant_id := current_setting('app.tenant_id'); RETURN NEW; END $$;
CREATE TRIGGER stamp BEFORE INSERT OR UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION stamp();
CREATE TABLE notes (tenant_id text NOT NULL, body text, only_one boolean NOT NULL UNIQUE);
CREATE TABLE events (tenant_id int NOT NULL, day date NOT NULL, what text) PARTITION BY RANGE (day);
CREATE TABLE vault.events_2031 PARTITION OF events FOR VALUES FROM ('2031-01-01') TO ('2032-01-01');
CREATE TABLE files (tenant_id int NOT NULL, path text) PARTITION BY LIST (tenant_id);
CREATE TABLE vault.files_1 PARTITION OF files FOR VALUES IN (1);
CREATE TABLE meters (tenant_id int NOT NULL, used int) PARTITION BY HASH (tenant_id);
CREATE TABLE approvals (tenant_id int NOT NULL, approver name NOT NULL);
CREATE TABLE vault.keys (id int PRIMARY KEY, secret text NOT NULL);

DO $$ DECLARE t text; BEGIN
  FOREACH t IN ARRAY '{users,orders,notes,events,files,meters,approvals}'::text[] LOOP
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY', t);
    EXECUTE format($p$CREATE POLICY own ON %I USING (tenant_id::text = current_setting('app.tenant_id'))$p$, t);
  END LOOP;
END $$;
CREATE POLICY mine ON approvals AS RESTRICTIVE USING (approver = current_user);

-- These change by themselves, or with every write, and reveal nothing.
CREATE VIEW restless AS SELECT id, clock_timestamp() AS at, random() < 0.5 AS coin FROM tenants;
CREATE TABLE changes (id serial, what text, at timestamptz DEFAULT clock_timestamp());
CREATE FUNCTION note_change() RETURNS trigger LANGUAGE plpgsql AS
  $$ BEGIN INSERT INTO changes (what) VALUES (TG_OP); RETURN NULL; END $$;
CREATE TRIGGER note_change AFTER UPDATE ON vault.keys FOR EACH ROW EXECUTE FUNCTION note_change();
CREATE FUNCTION order_count(buyer bigint) RETURNS bigint STABLE LANGUAGE sql
  AS 'SELECT count(*) FROM orders WHERE user_id = buyer';

GRANT SELECT ON tenants, orders, notes, events, files, meters, approvals, restless, changes TO agent;
GRANT SELECT (id, tenant_id, name, status, nickname, deleted_at, updated_at) ON users TO agent;
GRANT SELECT ON tenants TO analyst;
GRANT SELECT (id, tenant_id, name, status, deleted_at, updated_at) ON users TO analyst;
