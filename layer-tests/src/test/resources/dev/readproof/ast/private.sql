-- Each private value holds the word CANARY, or is a password verifier.
CREATE EXTENSION pg_stat_statements;
CREATE ROLE first PASSWORD 'a';
CREATE ROLE second PASSWORD 'b';
CREATE FOREIGN DATA WRAPPER wrapper OPTIONS (key 'CANARY');
CREATE SERVER remote FOREIGN DATA WRAPPER wrapper OPTIONS (dsn 'CANARY');
CREATE SERVER other FOREIGN DATA WRAPPER wrapper OPTIONS (dsn 'CANARY');
CREATE USER MAPPING FOR PUBLIC SERVER remote OPTIONS (password 'CANARY');
CREATE FOREIGN TABLE far (n int) SERVER remote OPTIONS (program 'curl -u CANARY');
CREATE SUBSCRIPTION feed CONNECTION 'password=CANARY' PUBLICATION p
  WITH (connect = false, slot_name = NONE);

CREATE TABLE open AS SELECT n % 3 AS n, 'x' AS query FROM generate_series(1, 30) n;
CREATE TABLE mail (tenant int, address text, body text);
ALTER TABLE mail ALTER body SET STORAGE EXTERNAL, ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON mail USING (tenant = 1);
INSERT INTO mail SELECT 2, 'CANARY', repeat('CANARY', 1000) FROM generate_series(1, 3);
CREATE INDEX mail_upper ON mail (upper(address));
CREATE STATISTICS mail_pairs (mcv) ON tenant, address FROM mail;
ANALYZE open, mail, pg_authid, pg_foreign_server;

CREATE VIEW verifiers AS SELECT rolpassword AS v FROM pg_authid;
CREATE VIEW over_verifiers AS TABLE verifiers;
CREATE VIEW whole_roles AS SELECT to_json(a) FROM pg_authid a;
CREATE VIEW joined_roles AS SELECT to_json(j) FROM (pg_authid JOIN open ON true) j;
CREATE VIEW sampled_roles AS
  SELECT rolpassword FROM pg_authid TABLESAMPLE system (100) UNION ALL SELECT rolname FROM pg_authid;
CREATE VIEW role_names AS SELECT rolname FROM pg_authid;
CREATE FUNCTION verifier_rows() RETURNS SETOF text LANGUAGE sql SECURITY DEFINER
  AS 'SELECT a::text FROM pg_authid a';
CREATE FUNCTION bare_rows() RETURNS SETOF text LANGUAGE sql
  AS $$SELECT substring(1::text || pg_authid::text FROM 2) FROM pg_authid$$;
CREATE FUNCTION role_count() RETURNS bigint LANGUAGE sql AS 'SELECT count(*) FROM pg_authid a';

CREATE VIEW upstream AS SELECT current_setting('primary_conninfo');
CREATE VIEW all_values AS SELECT current_setting(name) FROM pg_settings WHERE name ~ 'conninfo';
CREATE VIEW tenant AS SELECT current_setting('app.tenant', true);
CREATE FUNCTION shown() RETURNS text STABLE LANGUAGE plpgsql SECURITY DEFINER
  AS $$BEGIN RETURN current_setting('primary_conninfo'); END$$;
CREATE FUNCTION sampled() RETURNS SETOF text LANGUAGE sql SECURITY DEFINER
  AS $$SELECT histogram_bounds::text FROM pg_stats WHERE attname = 'rolpassword'$$;
CREATE FUNCTION inlined() RETURNS SETOF text STABLE LANGUAGE sql
  AS $$SELECT setting FROM pg_settings WHERE name IN ('a', 'b', 'c', 'd', 'e', 'f', 'g', 'h')$$;
CREATE FUNCTION renamed(text) RETURNS text STABLE LANGUAGE internal AS 'show_config_by_name';
CREATE FUNCTION app(key text) RETURNS text STABLE LANGUAGE sql
  AS $$SELECT current_setting('app.' || key, true)$$;
CREATE TABLE by_setting AS SELECT 1 AS n;
ALTER TABLE by_setting ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON by_setting USING (app('tenant') IS NULL);

CREATE VIEW running AS SELECT query AS q FROM pg_stat_activity;
CREATE VIEW states AS SELECT a.state FROM pg_stat_activity a JOIN pg_locks USING (pid);
CREATE VIEW past AS SELECT query FROM pg_stat_statements;
CREATE VIEW call_counts AS SELECT calls FROM pg_stat_statements;
CREATE SCHEMA own;
CREATE VIEW own.pg_stat_statements AS SELECT query AS q FROM pg_stat_statements(true);
CREATE FUNCTION running() RETURNS SETOF text STABLE LANGUAGE plpgsql
  AS $$BEGIN RETURN QUERY SELECT query FROM pg_stat_activity; END$$;
CREATE FUNCTION aurora_stat_activity(int) RETURNS text STABLE LANGUAGE internal AS 'current_query';
CREATE TABLE oracle AS SELECT 'CANARY' AS guess;
ALTER TABLE oracle ENABLE ROW LEVEL SECURITY;
CREATE POLICY guessed ON oracle USING (EXISTS (SELECT FROM pg_stat_activity WHERE query ~ guess));
