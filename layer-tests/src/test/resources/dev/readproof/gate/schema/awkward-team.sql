-- All that makes it hard to plant a row, to delete one, or to read as a role. The role is "Web anon".
CREATE ROLE "Web anon" NOLOGIN CONNECTION LIMIT 1;
ALTER ROLE "Web anon" SET default_transaction_read_only = on;
REVOKE CREATE ON SCHEMA public FROM PUBLIC;
CREATE EXTENSION hstore;
CREATE EXTENSION postgres_fdw;

CREATE TYPE mood AS ENUM ('so "so"', 'fine');
CREATE TYPE pair AS (feeling mood, labels text[]);
CREATE DOMAIN sku AS text NOT NULL CHECK (VALUE ~ '^SKU-[0-9]{9}$');
CREATE DOMAIN year AS int CHECK (VALUE > 1900);
CREATE TABLE every_type (
  id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  twice int GENERATED ALWAYS AS (id * 2) STORED,
  t sku NOT NULL, born year NOT NULL, moods mood[] NOT NULL, both_of pair NOT NULL,
  share numeric(2, 2) NOT NULL CHECK (share > 0.5), flags bit(3) NOT NULL, key uuid NOT NULL,
  at timestamptz NOT NULL, opens time NOT NULL, body jsonb NOT NULL, host inet NOT NULL,
  span daterange NOT NULL, area circle NOT NULL, tags hstore NOT NULL, blob bytea NOT NULL
);
CREATE TABLE "Odd ""name""; {fn x} ? %s\" ("a'b" int NOT NULL REFERENCES every_type ON DELETE RESTRICT);
CREATE TABLE no_columns ();
CREATE TABLE picky (address text);
CREATE INDEX ON picky ((1 / (length(address) - 1)));
CREATE TABLE hopeless (a int NOT NULL);
CREATE INDEX ON hopeless ((1 / (a - a)));

CREATE TABLE events (day date NOT NULL, region text, id uuid NOT NULL) PARTITION BY RANGE (day);
CREATE TABLE events_old PARTITION OF events FOR VALUES FROM (MINVALUE) TO ('2001-01-01');
CREATE TABLE events_rest PARTITION OF events DEFAULT;
CREATE TABLE events_2030 PARTITION OF events FOR VALUES FROM ('2030-01-01') TO ('2031-01-01')
  PARTITION BY LIST (lower(region));
CREATE TABLE events_2030_none PARTITION OF events_2030 FOR VALUES IN (NULL);
CREATE TABLE events_2030_eu PARTITION OF events_2030 FOR VALUES IN ('l''eu') PARTITION BY HASH (id);
CREATE TABLE events_2030_eu_5 PARTITION OF events_2030_eu FOR VALUES WITH (MODULUS 8, REMAINDER 5);
CREATE TABLE unpartitioned (id int) PARTITION BY LIST (id);

CREATE TABLE ledger (id int, secret text);
INSERT INTO ledger VALUES (1, 'a real row'), (2, 'a real row');
CREATE TABLE ledger_child () INHERITS (ledger);
CREATE RULE keep AS ON DELETE TO ledger_child DO INSTEAD NOTHING;
CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'append only'; END $$;
CREATE TRIGGER append_only BEFORE INSERT OR DELETE ON ledger EXECUTE FUNCTION refuse();
ALTER TABLE ledger ENABLE ALWAYS TRIGGER append_only;

CREATE TABLE tenants (tenant int);
ALTER TABLE tenants ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON tenants USING (tenant = current_setting('app.tenant')::int);

CREATE SERVER far FOREIGN DATA WRAPPER postgres_fdw;
CREATE FOREIGN TABLE remote (id int) SERVER far;
CREATE VIEW over_remote AS TABLE remote;
CREATE MATERIALIZED VIEW daily AS SELECT day FROM events WITH NO DATA;
CREATE VIEW locking AS SELECT pg_advisory_lock(1)::text;
CREATE VIEW as_number AS SELECT secret::int FROM ledger;

CREATE FUNCTION age_of(born year, VARIADIC moods mood[]) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT 2030 - born';
CREATE FUNCTION first_of(anyarray) RETURNS anyelement IMMUTABLE LANGUAGE sql AS 'SELECT $1[1]';
CREATE FUNCTION price(sku) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT 1';
CREATE FUNCTION raises() RETURNS int STABLE LANGUAGE plpgsql AS $$ BEGIN RAISE 'no'; END $$;
CREATE FUNCTION sleeps() RETURNS void STABLE LANGUAGE sql AS 'SELECT pg_sleep(600)';
CREATE FUNCTION purge() RETURNS void LANGUAGE sql AS 'DELETE FROM ledger';
CREATE PROCEDURE tidy() LANGUAGE sql AS 'SELECT 1';
CREATE FUNCTION withheld() RETURNS int LANGUAGE sql AS 'SELECT 1';
REVOKE EXECUTE ON FUNCTION withheld FROM PUBLIC;
ALTER ROLE "Web anon" SET statement_timeout = '2s';

GRANT SELECT ON ALL TABLES IN SCHEMA public TO "Web anon";
REVOKE SELECT ON every_type, no_columns FROM "Web anon";
GRANT SELECT (id, born) ON every_type TO "Web anon";
