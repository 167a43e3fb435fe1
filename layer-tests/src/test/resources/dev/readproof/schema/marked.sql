-- Every word that starts with zq marks something outside ScopeTest's scope. It loads on PostgreSQL 13 to 19.
-- The scope opens public and "Odd Schema" whole, and of sales only deal, event, part_a and quota().

-- A closed schema
CREATE SCHEMA zqschema;
COMMENT ON SCHEMA zqschema IS 'zqschemanote';
CREATE EXTENSION citext SCHEMA zqschema;
CREATE TYPE zqschema.zqenum AS ENUM ('zqlabel');
CREATE DOMAIN zqschema.zqdomain AS text CHECK (VALUE <> 'zqdomaincheck');
CREATE COLLATION zqschema.zqcollation FROM "C";
CREATE SEQUENCE zqschema.zqsequence;
CREATE TABLE zqschema.zqtable (id int PRIMARY KEY, zqcolumn text DEFAULT 'zqdefault', person_id int, deal_id int);
COMMENT ON TABLE zqschema.zqtable IS 'zqtablenote';
COMMENT ON COLUMN zqschema.zqtable.zqcolumn IS 'zqcolumnnote';
CREATE INDEX zqindex ON zqschema.zqtable (zqcolumn);
CREATE INDEX zqindexagain ON zqschema.zqtable (zqcolumn);
CREATE POLICY zqtablepolicy ON zqschema.zqtable USING (id > 0);
CREATE TABLE zqschema.person (zqnamesake int);
CREATE FUNCTION zqschema.zqfunction(int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT $1 -- zqbody';
CREATE FUNCTION zqschema.zqwriter() RETURNS int LANGUAGE sql AS 'DELETE FROM zqschema.zqtable RETURNING 1';
CREATE FUNCTION zqschema.zqtriggerfunction() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
CREATE OPERATOR zqschema.=== (LEFTARG = int, RIGHTARG = int, FUNCTION = int4eq);

-- An open table with a column that the scope withholds (zqwithheld), and one that has no grant (zqungranted)
CREATE TYPE mood AS ENUM ('calm', 'cross');
CREATE TYPE zqwithheldenum AS ENUM ('zqwithheldlabel');
CREATE DOMAIN zqspoileddomain AS int CHECK (zqschema.zqfunction(VALUE) > 0);
CREATE DOMAIN zqoverspoiled AS zqspoileddomain;
CREATE TYPE zqspoiledpair AS (a zqschema.zqenum);
CREATE TYPE pair AS (a mood);
CREATE TABLE person (
  id serial PRIMARY KEY,
  name text DEFAULT 'nobody' CONSTRAINT named CHECK (name IN ('nobody', 'somebody')),
  mood mood,
  moods mood[],
  zqwithheld int NOT NULL DEFAULT length('zqwithhelddefault') CONSTRAINT zqunique UNIQUE,
  zqungranted serial,
  zqtyped zqwithheldenum,
  doubled int GENERATED ALWAYS AS (zqwithheld * 2) STORED,
  ticket int DEFAULT nextval('zqschema.zqsequence'),
  grade int CHECK (grade IN (1, 2)) CONSTRAINT zqfunctioncheck CHECK (zqschema.zqfunction(grade) > 1),
  kind zqschema.zqenum,
  kinds zqschema.zqenum[],
  code zqschema.zqdomain,
  level zqoverspoiled,
  both_ zqspoiledpair,
  whole zqschema.zqtable,
  sorted text COLLATE zqschema.zqcollation,
  nick zqschema.citext,
  friend int CONSTRAINT zqoutgoing REFERENCES zqschema.zqtable,
  CONSTRAINT zqcheck CHECK (id <> zqwithheld),
  CONSTRAINT zqexclusion EXCLUDE ((zqwithheld + 1) WITH =),
  CONSTRAINT zqcovering UNIQUE (id, name) INCLUDE (zqwithheld));
COMMENT ON TABLE person IS 'Everyone we know';
COMMENT ON COLUMN person.zqwithheld IS 'zqwithheldnote';
COMMENT ON CONSTRAINT zqcheck ON person IS 'zqchecknote';
COMMENT ON CONSTRAINT zqoutgoing ON person IS 'zqkeynote';
CREATE INDEX person_name ON person (name);
CREATE INDEX zqplain ON person (name, zqungranted);
CREATE INDEX zqexpression ON person ((zqwithheld % 2));
CREATE UNIQUE INDEX zqpartial ON person (name) WHERE zqwithheld > 0;
CREATE INDEX zqbyfunction ON person (zqschema.zqfunction(id));
COMMENT ON INDEX zqplain IS 'zqindexnote';
CREATE STATISTICS zqstatistics ON id, zqwithheld FROM person;
COMMENT ON STATISTICS zqstatistics IS 'zqstatisticsnote';
CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
CREATE TRIGGER touched BEFORE UPDATE ON person FOR EACH ROW EXECUTE FUNCTION touch('name');
CREATE TRIGGER zqbycolumn BEFORE UPDATE OF zqwithheld ON person FOR EACH ROW EXECUTE FUNCTION touch();
CREATE TRIGGER zqbyargument BEFORE UPDATE ON person FOR EACH ROW EXECUTE FUNCTION touch('name', 'zqungranted');
CREATE TRIGGER zqtrigger BEFORE UPDATE OF name ON person FOR EACH ROW EXECUTE FUNCTION zqschema.zqtriggerfunction();
COMMENT ON TRIGGER zqtrigger ON person IS 'zqtriggernote';
CREATE RULE zqrule AS ON DELETE TO person DO ALSO DELETE FROM zqschema.zqtable;
ALTER TABLE person ENABLE ROW LEVEL SECURITY;
CREATE POLICY everyone ON person FOR SELECT USING (true);
CREATE POLICY zqcolumnpolicy ON person AS RESTRICTIVE FOR SELECT USING (zqwithheld > 0);
CREATE POLICY zqpolicy ON person FOR INSERT WITH CHECK (id IN (SELECT id FROM zqschema.zqtable));
CREATE POLICY by_row ON person FOR UPDATE USING (to_jsonb(person) ? 'zqungranted');
COMMENT ON POLICY zqpolicy ON person IS 'zqpolicynote';
ALTER TABLE zqschema.zqtable ADD CONSTRAINT zqincoming FOREIGN KEY (person_id) REFERENCES person;
CREATE TABLE person_child (extra int) INHERITS (person);
CREATE TABLE zqschema.zqchild () INHERITS (person);
CREATE TABLE heir () INHERITS (zqschema.zqtable);
ALTER TABLE heir ALTER zqcolumn DROP DEFAULT;
CREATE TABLE badge (zqkey int PRIMARY KEY, person_id int REFERENCES person, holder int REFERENCES person (zqwithheld));
CREATE TABLE ticket (number int DEFAULT nextval('person_zqungranted_seq'));
CREATE TABLE vault (zqonly int);

-- Closed by their grants, in an open schema
CREATE TABLE zqclosed (id int PRIMARY KEY, person_id int, zqclosedcolumn int);
CREATE TABLE "zqodd name" (id int);
CREATE VIEW zqview AS SELECT id, name, zqwithheld AS zqalias FROM person;
COMMENT ON VIEW zqview IS 'zqviewnote';
CREATE MATERIALIZED VIEW zqmaterialized AS SELECT id FROM zqview;
CREATE FUNCTION zqrevoked() RETURNS int LANGUAGE sql AS 'SELECT 1 -- zqrevokedbody';
COMMENT ON FUNCTION zqrevoked IS 'zqrevokednote';
REVOKE EXECUTE ON FUNCTION zqrevoked FROM PUBLIC;
CREATE FOREIGN DATA WRAPPER nowhere;
CREATE SERVER zqserver FOREIGN DATA WRAPPER nowhere;
CREATE FOREIGN TABLE remote (x int) SERVER zqserver;

-- Open views and functions that name something outside
CREATE VIEW plain_view AS SELECT id, mood FROM person;
CREATE VIEW over_table AS SELECT id FROM zqschema.zqtable WHERE zqcolumn = 'zqviewliteral';
CREATE VIEW over_view AS SELECT name FROM zqview;
CREATE VIEW over_operator AS SELECT id FROM person WHERE id OPERATOR(zqschema.===) 1;
CREATE VIEW with_aliases AS SELECT a FROM person p (a);
CREATE VIEW partly AS SELECT id, 1 AS zqviewcolumn FROM person;
CREATE FUNCTION plain_function(n int) RETURNS bigint STABLE LANGUAGE sql AS 'SELECT count(mood) FROM badge, plain_view';
CREATE FUNCTION reads_table() RETURNS int LANGUAGE sql AS 'SELECT id FROM ZQCLOSED -- zqreadsbody';
CREATE FUNCTION reads_odd() RETURNS int LANGUAGE sql AS 'SELECT id FROM "zqodd name"';
CREATE FUNCTION reads_column() RETURNS int LANGUAGE sql AS 'SELECT zqkey FROM badge';
CREATE FUNCTION builds_sql() RETURNS void LANGUAGE plpgsql AS $$BEGIN EXECUTE E'TABLE\nzqclosed'; END$$;
CREATE FUNCTION calls_writer() RETURNS int STABLE LANGUAGE sql AS 'SELECT zqschema.zqwriter()';
CREATE FUNCTION calls_revoked() RETURNS int LANGUAGE sql AS 'SELECT zqrevoked()';
CREATE FUNCTION casts() RETURNS text LANGUAGE sql AS 'SELECT NULL::zqwithheldenum::text';
CREATE FUNCTION with_path() RETURNS int LANGUAGE sql SET search_path = zqschema AS 'SELECT 1';
CREATE FUNCTION with_default(n int DEFAULT zqschema.zqfunction(1)) RETURNS int LANGUAGE sql AS 'SELECT 1';
CREATE FUNCTION with_output(OUT zqwithheld int, OUT b int) LANGUAGE sql AS 'SELECT 1, 2';
CREATE FUNCTION gives_rows() RETURNS SETOF zqclosed LANGUAGE plpgsql AS 'BEGIN END';
CREATE FUNCTION takes_row(zqclosed) RETURNS int LANGUAGE sql AS 'SELECT $1.zqclosedcolumn';
CREATE FUNCTION fires() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.zqclosedcolumn := 1; RETURN NEW; END';
CREATE TRIGGER zqclosedtrigger BEFORE UPDATE ON zqclosed FOR EACH ROW EXECUTE FUNCTION fires();
CREATE FUNCTION zqschema.zqstep(int, int) RETURNS int LANGUAGE sql AS 'SELECT 1';
CREATE AGGREGATE gathers(int) (SFUNC = zqschema.zqstep, STYPE = int);

-- A schema that is open in part
CREATE SCHEMA sales;
COMMENT ON SCHEMA sales IS 'zqsalesnote';
CREATE TYPE sales.stage AS ENUM ('open', 'won');
CREATE TYPE sales.zqunusedenum AS ENUM ('zqunusedlabel');
CREATE TABLE sales.deal (id int PRIMARY KEY, stage sales.stage, zqunnamed_id int);
CREATE TABLE sales.zqunnamed (id int PRIMARY KEY, person_id int REFERENCES person, deal_id int REFERENCES sales.deal);
CREATE FUNCTION sales.quota() RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT 7';
CREATE FUNCTION sales.zqunlisted() RETURNS int LANGUAGE sql AS 'SELECT max(mood::text)::int FROM public.person';
CREATE TABLE sales.event (id int, deal_id int) PARTITION BY LIST (id);
CREATE TABLE sales.zqpartition PARTITION OF sales.event FOR VALUES IN (1);
INSERT INTO sales.event SELECT 1 FROM generate_series(1, 50);
ANALYZE sales.zqpartition;
CREATE TABLE sales.zqparent (id int CHECK (id > 0), deal_id int REFERENCES sales.deal) PARTITION BY LIST (id);
CREATE TABLE sales.part_a PARTITION OF sales.zqparent FOR VALUES IN (1);
ALTER TABLE sales.part_a ADD FOREIGN KEY (id) REFERENCES person;

-- A withheld partition key, whose bounds are its values
CREATE SCHEMA "Odd Schema";
CREATE TABLE "Odd Schema".visit (id int, zqpartitionkey text) PARTITION BY LIST (zqpartitionkey);
CREATE TABLE "Odd Schema".visit_1 PARTITION OF "Odd Schema".visit FOR VALUES IN ('zqbound');
