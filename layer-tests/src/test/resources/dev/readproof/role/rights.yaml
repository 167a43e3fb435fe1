# Rights that the audit must find, each with what it really lets a login do.
#
#   given    statements that a superuser runs, in a database with a table t and a sequence s
#   tomorrow statements that the superuser runs just before each attempt
#   attempt  statements that the login runs
#   changes  a query, run by the superuser, whose answer the attempt changes; without it, the
#            attempt's last statement answers true when it has seen what it should not
#   after    the SQLSTATE of the attempt once the fix has run, if not 42501; "none" if it runs,
#            but to no effect
#
# LOGIN is the login, GROUP1 and GROUP2 are roles, OTHER is another login, DB is the database.

- rule: superuser
  object: LOGIN
  given: [ALTER ROLE LOGIN SUPERUSER]
  attempt: [DELETE FROM t]
  changes: &rows SELECT string_agg(t::text, '') FROM t
- rule: superuser
  object: GROUP2
  given:
    - ALTER ROLE LOGIN NOINHERIT
    - ALTER ROLE GROUP2 SUPERUSER
    - GRANT GROUP2 TO GROUP1
    - GRANT GROUP1 TO LOGIN
  attempt: [SET ROLE GROUP2, DELETE FROM t]
  changes: *rows

- rule: owner
  object: public.t
  given: [ALTER TABLE t OWNER TO LOGIN, REVOKE ALL ON t FROM LOGIN]
  attempt: [ALTER TABLE t ADD extra int]
  changes: SELECT count(*) FROM pg_attribute WHERE attrelid = 't'::regclass
- rule: owner
  object: pg_catalog
  since: 16
  given: ["GRANT postgres TO LOGIN WITH SET FALSE"]
  attempt: [DELETE FROM t]
  changes: *rows
- rule: owner
  object: public.c
  given: [CREATE COLLATION c FROM "C", ALTER COLLATION c OWNER TO pg_monitor, GRANT pg_monitor TO LOGIN]
  attempt: [COMMENT ON COLLATION c IS 'x']
  changes: SELECT count(*) FROM pg_description
- rule: owner
  object: DB
  given: [ALTER DATABASE DB OWNER TO LOGIN]
  attempt: [ALTER DATABASE DB CONNECTION LIMIT 99]
  changes: SELECT datconnlimit FROM pg_database WHERE datname = 'DB'
- rule: owner
  object: citext
  given:
    - GRANT CREATE ON DATABASE DB TO LOGIN
    - SET ROLE LOGIN; CREATE SCHEMA own; CREATE EXTENSION citext SCHEMA own
    - REVOKE CREATE ON DATABASE DB FROM LOGIN; ALTER SCHEMA own OWNER TO postgres
  attempt: [COMMENT ON EXTENSION citext IS 'x']
  changes: SELECT obj_description(oid) FROM pg_extension WHERE extname = 'citext'

- rule: table-write
  object: public.t
  given: [GRANT DELETE ON t TO LOGIN]
  attempt: [DELETE FROM t]
  changes: *rows
- rule: table-write
  object: public.t
  given: [GRANT TRUNCATE ON t TO PUBLIC]
  attempt: [TRUNCATE t]
  changes: *rows
- rule: table-write
  object: public.t
  given: ['GRANT UPDATE ("Odd ""name") ON t TO LOGIN']
  attempt: ['UPDATE t SET "Odd ""name" = ''x''']
  changes: *rows
- rule: table-write
  object: 'public.U&"v\+00000ADROP TABLE t; --"'
  given: ["CREATE VIEW \"v\nDROP TABLE t; --\" AS TABLE t", "GRANT INSERT ON \"v\nDROP TABLE t; --\" TO LOGIN"]
  attempt: ["INSERT INTO \"v\nDROP TABLE t; --\" VALUES (3)"]
  changes: *rows
- rule: table-write
  object: public.p1
  given:
    - CREATE TABLE p (id int) PARTITION BY LIST (id)
    - CREATE TABLE p1 PARTITION OF p DEFAULT
    - GRANT INSERT ON p1 TO LOGIN
  attempt: [INSERT INTO p1 VALUES (1)]
  changes: SELECT count(*) FROM p
- rule: table-write # granted by someone other than the owner
  object: public.t
  given: [GRANT DELETE ON t TO OTHER WITH GRANT OPTION, SET ROLE OTHER; GRANT DELETE ON t TO LOGIN]
  attempt: [DELETE FROM t]
  changes: *rows
- rule: table-write # by two ways, both of which the fix must close
  object: public.t
  given: [GRANT DELETE ON t TO GROUP2, GRANT GROUP2 TO GROUP1, "GRANT GROUP1, GROUP2 TO LOGIN"]
  attempt: [DELETE FROM t]
  changes: *rows
- rule: table-write # the session starts as a harmless role
  object: public.t
  given: [GRANT DELETE ON t TO LOGIN, GRANT GROUP1 TO LOGIN, ALTER ROLE LOGIN SET role = GROUP1]
  attempt: [SET ROLE NONE, DELETE FROM t]
  changes: *rows
- rule: table-write # SET ROLE, then inheritance
  object: public.t
  since: 16
  given:
    - GRANT DELETE ON t TO GROUP2
    - GRANT GROUP2 TO GROUP1 WITH SET FALSE
    - GRANT GROUP1 TO OTHER WITH ADMIN TRUE
    - GRANT GROUP1 TO LOGIN WITH INHERIT FALSE GRANTED BY OTHER
  attempt: [SET ROLE GROUP1, DELETE FROM t]
  changes: *rows

- rule: predefined-role
  object: pg_write_all_data
  since: 14
  given: [GRANT pg_write_all_data TO LOGIN]
  attempt: [DELETE FROM t]
  changes: *rows
- rule: predefined-role
  object: pg_write_server_files
  given: [GRANT pg_write_server_files TO LOGIN]
  attempt: [COPY (SELECT 1) TO 'FOLDER/DB.txt']
  changes: SELECT (pg_stat_file('FOLDER/DB.txt', true)).size
- rule: predefined-role
  object: pg_checkpoint
  since: 15
  given: [GRANT pg_checkpoint TO LOGIN]
  attempt: [CHECKPOINT]
  changes: SELECT checkpoint_lsn FROM pg_control_checkpoint()

- rule: create-role
  object: LOGIN
  given: [ALTER ROLE LOGIN CREATEROLE]
  attempt: [CREATE ROLE DB_made, DROP ROLE DB_made, SELECT true]
- rule: create-database
  object: LOGIN
  given: [ALTER ROLE LOGIN CREATEDB]
  attempt: [CREATE DATABASE DB_made, DROP DATABASE DB_made, SELECT true]
- rule: replication
  object: LOGIN
  given: [ALTER ROLE LOGIN REPLICATION]
  attempt: [SELECT pg_create_physical_replication_slot('DB')]
  changes: SELECT count(*) FROM pg_replication_slots WHERE slot_name = 'DB'
- rule: role-admin
  object: GROUP1
  given: [GRANT GROUP1 TO LOGIN WITH ADMIN OPTION]
  attempt: [GRANT GROUP1 TO OTHER]
  changes: SELECT pg_has_role('OTHER', 'GROUP1', 'MEMBER')

- rule: create-object
  object: public
  since: 15
  given: [GRANT CREATE ON SCHEMA public TO PUBLIC]
  attempt: [CREATE TABLE made (), DROP TABLE made, SELECT true]
- rule: create-object
  object: public
  given: [GRANT CREATE ON SCHEMA public TO LOGIN]
  attempt: [CREATE TABLE made (), DROP TABLE made, SELECT true]
- rule: create-object
  object: DB
  given: [GRANT CREATE ON DATABASE DB TO LOGIN]
  attempt: [CREATE SCHEMA made, DROP SCHEMA made, SELECT true]
- rule: create-object
  object: DB_space
  given:
    - SET allow_in_place_tablespaces = on
    - CREATE TABLESPACE DB_space LOCATION ''
    - GRANT CREATE ON TABLESPACE DB_space TO LOGIN
  attempt: [CREATE TEMP TABLE made () TABLESPACE DB_space, SELECT true]

- rule: sequence-write
  object: public.s
  given: [GRANT USAGE ON SEQUENCE s TO LOGIN]
  attempt: [SELECT nextval('s')]
  changes: &sequence SELECT (last_value, is_called)::text FROM s
- rule: sequence-write
  object: public.s
  given: [GRANT UPDATE ON SEQUENCE s TO LOGIN]
  attempt: ["SELECT setval('s', 9)"]
  changes: *sequence

- rule: table-attach
  object: public.t
  given: [GRANT TRIGGER ON t TO LOGIN]
  attempt: [CREATE TRIGGER g BEFORE UPDATE ON t FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()]
  changes: SELECT count(*) FROM pg_trigger
- rule: table-attach
  object: public.t
  given: [GRANT REFERENCES (id) ON t TO LOGIN, CREATE TABLE own (id int), ALTER TABLE own OWNER TO LOGIN]
  attempt: [ALTER TABLE own ADD FOREIGN KEY (id) REFERENCES t]
  changes: SELECT count(*) FROM pg_trigger
- rule: table-maintain
  object: public.m
  since: 17
  given: [CREATE MATERIALIZED VIEW m AS SELECT random(), GRANT MAINTAIN ON m TO LOGIN]
  attempt: [REFRESH MATERIALIZED VIEW m]
  changes: TABLE m

- rule: large-object-write
  object: "70000"
  given: [SELECT lo_create(70000), "GRANT SELECT, UPDATE ON LARGE OBJECT 70000 TO LOGIN"]
  attempt: &put ["SELECT lo_put(70000, 0, 'x')"]
  changes: SELECT lo_get(70000)
- rule: open-large-objects
  object: lo_compat_privileges
  given: [SELECT lo_create(70000), ALTER DATABASE DB SET lo_compat_privileges = on]
  attempt: *put
  changes: SELECT lo_get(70000)
- rule: parameter-write
  object: lo_compat_privileges
  since: 15
  given: [SELECT lo_create(70000), GRANT SET ON PARAMETER lo_compat_privileges TO LOGIN]
  attempt: [SET lo_compat_privileges = on, "SELECT lo_put(70000, 0, 'x')"]
  changes: SELECT lo_get(70000)
- rule: parameter-write
  object: work_mem
  since: 15
  given: [GRANT ALTER SYSTEM ON PARAMETER work_mem TO LOGIN]
  attempt: [ALTER SYSTEM SET work_mem = '5MB']
  changes: SELECT pg_read_file('postgresql.auto.conf')

- rule: foreign-usage
  object: w
  given: [CREATE FOREIGN DATA WRAPPER w, GRANT USAGE ON FOREIGN DATA WRAPPER w TO LOGIN]
  attempt: [CREATE SERVER made FOREIGN DATA WRAPPER w, DROP SERVER made, SELECT true]
- rule: foreign-usage
  object: far
  given: [CREATE FOREIGN DATA WRAPPER w, CREATE SERVER far FOREIGN DATA WRAPPER w, GRANT USAGE ON FOREIGN SERVER far TO LOGIN]
  attempt: [CREATE USER MAPPING FOR LOGIN SERVER far]
  changes: SELECT count(*) FROM pg_user_mapping

- rule: restricted-function
  object: pg_catalog.lo_export(pg_catalog.oid,pg_catalog.text)
  given: [SELECT lo_create(70000), GRANT SELECT ON LARGE OBJECT 70000 TO LOGIN, GRANT EXECUTE ON FUNCTION lo_export TO PUBLIC]
  attempt: ["SELECT lo_export(70000, 'FOLDER/DB.txt')"]
  changes: SELECT (pg_stat_file('FOLDER/DB.txt', true)).size
- rule: restricted-function
  object: public.heap_force_kill(pg_catalog.regclass,pg_catalog.tid[])
  since: 14
  given: [CREATE EXTENSION pg_surgery, ALTER TABLE t OWNER TO LOGIN, GRANT EXECUTE ON FUNCTION heap_force_kill TO LOGIN]
  attempt: ["SELECT heap_force_kill('t', ARRAY['(0,1)']::tid[])"]
  changes: *rows

- rule: grant-option
  object: public.t
  given: [GRANT SELECT ON t TO LOGIN WITH GRANT OPTION]
  attempt: [GRANT SELECT ON t TO OTHER]
  changes: SELECT has_table_privilege('OTHER', 't', 'SELECT')
  after: none

- rule: future-write
  object: for role OTHER in schema public on tables
  given:
    - GRANT CREATE ON SCHEMA public TO OTHER
    - ALTER DEFAULT PRIVILEGES FOR ROLE OTHER IN SCHEMA public GRANT SELECT, INSERT ON TABLES TO LOGIN
  tomorrow: [DROP TABLE IF EXISTS made, SET ROLE OTHER; CREATE TABLE made (id int)]
  attempt: [INSERT INTO made VALUES (1)]
  changes: SELECT count(*) FROM made
- rule: future-write
  object: for role postgres on sequences
  given: [ALTER DEFAULT PRIVILEGES GRANT USAGE ON SEQUENCES TO PUBLIC]
  tomorrow: [DROP SEQUENCE IF EXISTS made, CREATE SEQUENCE made]
  attempt: [SELECT nextval('made')]
  changes: SELECT is_called FROM made

- rule: security-definer # declared STABLE, and writes all the same
  object: public.innocent()
  given:
    - CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM t RETURNING id'
    - CREATE FUNCTION innocent() RETURNS int LANGUAGE plpgsql STABLE SECURITY DEFINER AS 'BEGIN RETURN wipe(); END'
  attempt: [SELECT innocent()]
  changes: *rows
- rule: security-definer # in a closed schema, behind a view
  object: closed.wipe()
  given:
    - CREATE SCHEMA closed
    - CREATE FUNCTION closed.wipe() RETURNS int LANGUAGE sql SECURITY DEFINER AS 'DELETE FROM t RETURNING id'
    - CREATE VIEW v AS SELECT closed.wipe(); GRANT SELECT ON v TO LOGIN
  attempt: [TABLE v]
  changes: *rows
- rule: security-definer # a trigger function, on a temporary table
  object: public.wipe()
  given: [CREATE FUNCTION wipe() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS 'BEGIN DELETE FROM t; RETURN NULL; END']
  attempt: [CREATE TEMP TABLE bait (), CREATE TRIGGER g AFTER DELETE ON bait EXECUTE FUNCTION wipe(), DELETE FROM bait]
  changes: *rows
- rule: security-definer # revoked itself, but an aggregate calls it
  object: public.total(integer)
  given:
    - CREATE FUNCTION wipe(int, int) RETURNS int LANGUAGE sql SECURITY DEFINER AS 'DELETE FROM t RETURNING id'
    - REVOKE EXECUTE ON FUNCTION wipe FROM PUBLIC
    - CREATE AGGREGATE total(int) (sfunc = wipe, stype = int)
  attempt: [SELECT total(1)]
  changes: *rows
- rule: untrusted-function
  object: public.peek(pg_catalog.text)
  given: [CREATE FUNCTION peek(text) RETURNS text LANGUAGE internal STRICT AS 'pg_read_file_all']
  attempt: [SELECT peek('PG_VERSION') <> '']
- rule: untrusted-function # revoked itself, but an aggregate calls it
  object: public.peeks(pg_catalog.text)
  given:
    - CREATE FUNCTION peek(text) RETURNS text LANGUAGE internal STRICT AS 'pg_read_file_all'
    - REVOKE EXECUTE ON FUNCTION peek FROM PUBLIC
    - CREATE AGGREGATE peeks(text) (sfunc = textcat, stype = text, finalfunc = peek)
  attempt: [SELECT peeks('PG_VERSION') <> '']
- rule: untrusted-function # an aggregate on a restricted built-in
  object: public.mark(pg_catalog.text)
  given: ["CREATE AGGREGATE mark(text) (sfunc = textcat, stype = text, finalfunc = pg_create_restore_point)"]
  attempt: [SELECT mark('here') IS NOT NULL]

- rule: user-mapping
  object: far
  given:
    - CREATE EXTENSION postgres_fdw
    - CREATE SERVER far FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port 'PORT', dbname 'DB')
    - CREATE USER MAPPING FOR PUBLIC SERVER far OPTIONS (user 'postgres', password 'PASSWORD')
    - CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM public.t RETURNING id'
    - CREATE VIEW v AS SELECT wipe()
    - CREATE FOREIGN TABLE f (wipe int) SERVER far OPTIONS (table_name 'v')
    - GRANT SELECT ON f TO PUBLIC
    - ALTER FOREIGN TABLE f OWNER TO OTHER
  attempt: [TABLE f]
  changes: *rows
  after: "42704"
- rule: user-mapping # through dblink
  object: far
  given:
    - CREATE EXTENSION dblink
    - CREATE SERVER far FOREIGN DATA WRAPPER dblink_fdw OPTIONS (host '127.0.0.1', port 'PORT', dbname 'DB')
    - CREATE USER MAPPING FOR LOGIN SERVER far OPTIONS (user 'postgres', password 'PASSWORD')
    - GRANT USAGE ON FOREIGN SERVER far TO LOGIN
  attempt: ["SELECT dblink_exec('far', 'DELETE FROM t')"]
  changes: *rows
  after: "42704"

- rule: other-login
  object: OTHER
  given: [GRANT OTHER TO LOGIN]
  attempt: [SET ROLE OTHER, ALTER ROLE OTHER PASSWORD 'taken']
  changes: SELECT rolpassword FROM pg_authid WHERE rolname = 'OTHER'
- rule: server-file-read
  object: pg_read_server_files
  given: [GRANT pg_read_server_files TO LOGIN]
  attempt: [CREATE TEMP TABLE seen (line text), COPY seen FROM 'PG_VERSION', SELECT count(*) = 1 FROM seen]
- rule: server-file-read
  object: pg_catalog.pg_read_binary_file(pg_catalog.text)
  given: [GRANT EXECUTE ON FUNCTION pg_read_binary_file(text) TO LOGIN]
  attempt: [SELECT length(pg_read_binary_file('PG_VERSION')) > 0]

- rule: bypass-row-security
  object: LOGIN
  given: [ALTER TABLE t ENABLE ROW LEVEL SECURITY, ALTER ROLE LOGIN BYPASSRLS]
  attempt: [SELECT count(*) > 0 FROM t]
  after: none
- rule: row-security-gap
  object: public.outer_view
  given:
    - ALTER TABLE t ENABLE ROW LEVEL SECURITY
    - CREATE VIEW inner_view AS TABLE t; CREATE VIEW outer_view AS TABLE inner_view
    - GRANT SELECT (id) ON outer_view TO LOGIN
  attempt: [SELECT count(id) > 0 FROM outer_view]
- rule: row-security-gap
  object: public.m
  since: 14
  given: [ALTER TABLE t ENABLE ROW LEVEL SECURITY, CREATE MATERIALIZED VIEW m AS TABLE t, GRANT pg_read_all_data TO LOGIN]
  attempt: [SELECT count(*) > 0 FROM m]
- rule: row-security-gap
  object: public.p1
  given:
    - CREATE TABLE p (id int) PARTITION BY LIST (id); CREATE TABLE p1 PARTITION OF p DEFAULT
    - INSERT INTO p VALUES (1); ALTER TABLE p ENABLE ROW LEVEL SECURITY
    - GRANT SELECT ON p, p1 TO LOGIN
  attempt: [SELECT count(*) > 0 FROM p1]

- rule: row-security-gap
  object: public.owners_view
  given:
    - ALTER TABLE t OWNER TO GROUP1; ALTER TABLE t ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY
    - CREATE POLICY own ON t TO GROUP1 USING (true); CREATE POLICY one ON t USING (id = 1)
    - CREATE VIEW owners_view AS TABLE t; ALTER VIEW owners_view OWNER TO GROUP1
    - GRANT SELECT ON owners_view TO LOGIN
  attempt: [SELECT count(*) > 1 FROM owners_view]
- rule: row-security-gap
  object: public.unrestricted
  given:
    - ALTER TABLE t ENABLE ROW LEVEL SECURITY; GRANT SELECT ON t TO GROUP1
    - CREATE POLICY every ON t USING (true); CREATE POLICY one ON t AS RESTRICTIVE TO LOGIN USING (id = 1)
    - CREATE VIEW unrestricted AS TABLE t; ALTER VIEW unrestricted OWNER TO GROUP1
    - GRANT SELECT ON unrestricted TO LOGIN
  attempt: [SELECT count(*) > 1 FROM unrestricted]
- rule: row-security-gap
  object: public.stored
  given:
    - ALTER TABLE t ENABLE ROW LEVEL SECURITY
    - CREATE FUNCTION all_rows() RETURNS SETOF int LANGUAGE sql AS 'SELECT id FROM public.t'
    - CREATE MATERIALIZED VIEW stored AS SELECT all_rows(); GRANT SELECT ON stored TO LOGIN
  attempt: [SELECT count(*) > 0 FROM stored]
- rule: catalog-secrets
  object: pg_catalog.pg_authid
  since: 14
  given: [GRANT pg_read_all_data TO LOGIN]
  attempt: [SELECT count(rolpassword) > 0 FROM pg_authid]
- rule: catalog-secrets
  object: pg_catalog.pg_statistic
  given: [ANALYZE t, GRANT SELECT ON pg_statistic TO LOGIN]
  attempt: ["SELECT count(*) > 0 FROM pg_statistic WHERE starelid = 't'::regclass"]

- rule: owner-elsewhere # the attempt is made in the other database
  object: DB_far
  given: [CREATE DATABASE DB_far]
  elsewhere: [CREATE TABLE own (id int), ALTER TABLE own OWNER TO LOGIN]
  attempt: [INSERT INTO own VALUES (1) RETURNING true]
