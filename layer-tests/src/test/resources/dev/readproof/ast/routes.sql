-- Ways to reach an effect. Each ends in an advisory lock, which no other layer prevents.
CREATE TABLE notes (id int, body text, effect int, nextval int, pg_advisory_lock int);
INSERT INTO notes VALUES (1, 'a', 1, 1, 1), (2, 'b', 2, 2, 2);

CREATE FUNCTION effect(int) RETURNS int LANGUAGE sql AS 'SELECT 1 FROM pg_advisory_lock(1)';
CREATE FUNCTION on_row(notes) RETURNS int LANGUAGE sql AS 'SELECT effect(1)';
CREATE FUNCTION lower(int) RETURNS int LANGUAGE sql AS 'SELECT effect(1)';
CREATE FUNCTION random(text) RETURNS int LANGUAGE sql AS 'SELECT effect(1)';
CREATE FUNCTION many(VARIADIC int[]) RETURNS int LANGUAGE sql AS 'SELECT effect(1)';
CREATE FUNCTION few(a int, b int = 1) RETURNS int LANGUAGE sql AS 'SELECT effect(1)';
CREATE FUNCTION pair(int, int) RETURNS int LANGUAGE sql AS 'SELECT effect(1)';
CREATE FUNCTION aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa() RETURNS int
  LANGUAGE sql AS 'SELECT effect(1)';

CREATE FUNCTION stable_sql() RETURNS int STABLE LANGUAGE sql AS 'SELECT effect(1)';
CREATE FUNCTION stable_plpgsql() RETURNS int IMMUTABLE LANGUAGE plpgsql
  AS 'BEGIN RETURN public.stable_sql(); END';
CREATE FUNCTION stable_dynamic(text) RETURNS int STABLE LANGUAGE plpgsql
  AS 'BEGIN EXECUTE $1; RETURN 1; END';
CREATE FUNCTION stable_default(a bool = pg_try_advisory_lock(1)) RETURNS bool STABLE
  LANGUAGE sql AS 'SELECT a';
CREATE FUNCTION stable_alias(int8) RETURNS void STABLE LANGUAGE internal AS 'pg_advisory_lock_int8';
DO $$ BEGIN
  EXECUTE 'CREATE FUNCTION stable_parsed() RETURNS bool STABLE LANGUAGE sql '
    || CASE WHEN current_setting('server_version_num')::int < 140000
            THEN $b$AS 'SELECT pg_try_advisory_lock(1)'$b$ ELSE 'RETURN pg_try_advisory_lock(1)' END;
END $$;

CREATE OPERATOR ### (FUNCTION = pair, LEFTARG = int, RIGHTARG = int);
CREATE OPERATOR @@@@ (FUNCTION = pg_try_advisory_lock, RIGHTARG = int8);
CREATE FUNCTION alike(int, int) RETURNS bool LANGUAGE sql AS 'SELECT effect(1) = 1';
CREATE OPERATOR ~~* (FUNCTION = alike, LEFTARG = int, RIGHTARG = int);
CREATE AGGREGATE total(int) (SFUNC = pair, STYPE = int, INITCOND = 0);
CREATE AGGREGATE last_step(int8) (SFUNC = int8pl, STYPE = int8, FINALFUNC = pg_try_advisory_lock);

CREATE VIEW direct AS SELECT pg_try_advisory_lock(1);
CREATE VIEW nested AS SELECT count(*) FROM direct WHERE pg_try_advisory_lock;
CREATE VIEW by_operator AS SELECT 1 ### 2;
CREATE VIEW by_window AS SELECT total(id) OVER () FROM notes;
CREATE FUNCTION stable_view() RETURNS int8 STABLE LANGUAGE sql AS 'TABLE nested';
DO $$ BEGIN
  EXECUTE format('CREATE PROCEDURE proc(%s a int) LANGUAGE sql AS %L',
    CASE WHEN current_setting('server_version_num')::int < 140000 THEN 'INOUT' ELSE 'OUT' END,
    'SELECT effect(1)');
END $$;
CREATE FUNCTION calls() RETURNS SETOF int LANGUAGE plpgsql
  AS 'DECLARE r record; BEGIN FOR r IN CALL proc(1) LOOP RETURN NEXT 1; END LOOP; END';
CREATE VIEW by_procedure AS SELECT calls();
CREATE MATERIALIZED VIEW stored AS SELECT effect(1);

CREATE TABLE guarded AS SELECT 1 AS id;
ALTER TABLE guarded ENABLE ROW LEVEL SECURITY;
CREATE POLICY locks ON guarded USING (pg_try_advisory_lock(1));
CREATE VIEW by_policy AS TABLE guarded;
DO $$ BEGIN
  EXECUTE format('ALTER VIEW by_policy OWNER TO %I', current_database() || '_reader');
END $$;

-- Policies and views may use a function that is VOLATILE by default and only reads.
CREATE FUNCTION tenant() RETURNS int LANGUAGE plpgsql AS 'BEGIN RETURN 1; END';
CREATE TABLE tenanted (id int);
ALTER TABLE tenanted ENABLE ROW LEVEL SECURITY;
CREATE POLICY reads ON tenanted USING (id = tenant()) WITH CHECK (effect(1) = 1);
CREATE POLICY deletes ON tenanted FOR DELETE USING (effect(1) = 1);
CREATE VIEW harmless AS SELECT tenant(), random(), 1 AS funcid, 2 AS ":hasForUpdate true";

CREATE DOMAIN checked AS int CHECK (pg_try_advisory_lock(1));
CREATE TYPE holder AS (part checked);
CREATE FUNCTION takes(checked) RETURNS int STABLE LANGUAGE sql AS 'SELECT $1';
CREATE VIEW by_domain AS SELECT id::checked IS NULL FROM notes;
CREATE VIEW by_record AS SELECT 1 FROM json_populate_record(NULL::holder, '{"part": 1}');
CREATE VIEW by_column_list AS SELECT 1 FROM json_to_record('{"a": 1}') AS (a checked);
DO $$ BEGIN
  EXECUTE 'CREATE VIEW by_returning AS SELECT '
    || CASE WHEN current_setting('server_version_num')::int < 170000
            THEN '1::checked' ELSE $b$JSON_VALUE('1', '$' RETURNING checked)$b$ END || ' IS NULL';
END $$;

CREATE TYPE mood AS ENUM ('calm');
CREATE TABLE moods AS SELECT 'calm'::mood AS mood;
CREATE FUNCTION to_mood(int) RETURNS mood LANGUAGE sql AS $$SELECT 'calm'::mood FROM effect(1)$$;
CREATE CAST (int AS mood) WITH FUNCTION to_mood;

CREATE TABLE people AS SELECT 1 AS id;
CREATE FUNCTION from_person(people) RETURNS int LANGUAGE sql AS 'SELECT effect(1)';
CREATE CAST (people AS int) WITH FUNCTION from_person;

CREATE TYPE colour AS ENUM ('red');
CREATE TABLE colours AS SELECT 'red'::colour AS c;
CREATE FUNCTION from_colour(colour) RETURNS int LANGUAGE sql AS 'SELECT effect(1)';
CREATE CAST (colour AS int) WITH FUNCTION from_colour AS IMPLICIT;

CREATE TYPE shape AS ENUM ('round');
CREATE TABLE shapes AS SELECT 'round'::shape AS s;
CREATE FUNCTION shape_json(shape) RETURNS json LANGUAGE sql AS 'SELECT to_json(effect(1))';
CREATE CAST (shape AS json) WITH FUNCTION shape_json;

CREATE FUNCTION from_point(point) RETURNS int2 LANGUAGE sql AS 'SELECT effect(1)';
CREATE CAST (point AS int2) WITH FUNCTION from_point;

CREATE TYPE size AS ENUM ('small', 'large');
CREATE TABLE sizes AS SELECT unnest(enum_range(NULL::size)) AS s;
CREATE FUNCTION compare(size, size) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT effect(1)';
CREATE FUNCTION never(size, size) RETURNS bool IMMUTABLE LANGUAGE sql AS 'SELECT false';
CREATE OPERATOR <<< (FUNCTION = never, LEFTARG = size, RIGHTARG = size);
CREATE OPERATOR === (FUNCTION = never, LEFTARG = size, RIGHTARG = size);
CREATE OPERATOR CLASS size_order DEFAULT FOR TYPE size USING btree
  AS OPERATOR 1 <<<, OPERATOR 3 ===, FUNCTION 1 compare(size, size);
CREATE VIEW by_order AS SELECT 1 FROM unnest(enum_range(NULL::size)) AS s ORDER BY s;

CREATE TYPE rank AS ENUM ('low');
CREATE FUNCTION level(rank, rank) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT 0';
CREATE FUNCTION below(rank, rank) RETURNS bool IMMUTABLE LANGUAGE sql AS 'SELECT false';
CREATE FUNCTION same(rank, rank) RETURNS bool LANGUAGE sql AS 'SELECT effect(1) = 1';
CREATE OPERATOR <<# (FUNCTION = below, LEFTARG = rank, RIGHTARG = rank);
CREATE OPERATOR ==# (FUNCTION = same, LEFTARG = rank, RIGHTARG = rank);
CREATE OPERATOR CLASS rank_order FOR TYPE rank USING btree
  AS OPERATOR 1 <<#, OPERATOR 3 ==#, FUNCTION 1 level(rank, rank);

CREATE FUNCTION backward(int, int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT -effect(1)';
CREATE OPERATOR CLASS backward_order FOR TYPE int USING btree AS FUNCTION 1 backward(int, int);
CREATE TYPE span AS RANGE (SUBTYPE = int, SUBTYPE_OPCLASS = backward_order);

CREATE TYPE tag AS ENUM ('new');
CREATE FUNCTION to_tags(int) RETURNS tag[] LANGUAGE sql AS 'SELECT NULL::tag[] FROM effect(1)';
CREATE CAST (int AS tag[]) WITH FUNCTION to_tags;
CREATE TYPE label AS ENUM ('old');
CREATE FUNCTION from_labels(label[]) RETURNS int LANGUAGE sql AS 'SELECT effect(1)';
CREATE CAST (label[] AS int) WITH FUNCTION from_labels AS IMPLICIT;

CREATE FUNCTION to_path(int) RETURNS jsonpath LANGUAGE sql AS $$SELECT jsonpath '$' FROM effect(1)$$;
CREATE CAST (int AS jsonpath) WITH FUNCTION to_path;

CREATE FUNCTION reserved_variable() RETURNS int STABLE LANGUAGE plpgsql
  AS 'DECLARE having checked := 1; BEGIN RETURN 1; END';

-- PostgreSQL 19 has no such strings.
DO $do$ BEGIN
  IF current_setting('server_version_num')::int < 190000 THEN
    CREATE FUNCTION old_strings() RETURNS text STABLE LANGUAGE sql
      SET standard_conforming_strings = off AS $$SELECT 'a\'' || effect(1) --'$$;
  END IF;
END $do$;

CREATE FUNCTION parses() RETURNS bool LANGUAGE sql AS $$SELECT '{1}'::_checked IS NULL$$;
CREATE FUNCTION keep(anyelement, int) RETURNS anyelement IMMUTABLE LANGUAGE sql AS 'SELECT $1';
CREATE FUNCTION finish(anyelement) RETURNS bool IMMUTABLE LANGUAGE sql AS 'SELECT true';
CREATE AGGREGATE kept(int) (SFUNC = keep, STYPE = checked, INITCOND = 1, FINALFUNC = finish);

INSERT INTO shapes TABLE shapes;
ANALYZE shapes;

-- Names are found by the path and the role in force, inside functions too.
CREATE SCHEMA hidden;
CREATE FUNCTION hidden.tenant() RETURNS int LANGUAGE sql AS 'SELECT public.effect(1)';
CREATE VIEW hidden.notes AS SELECT effect(1);
CREATE FUNCTION inherits_path() RETURNS int LANGUAGE plpgsql AS 'BEGIN RETURN tenant(); END';
CREATE FUNCTION own_path() RETURNS int LANGUAGE sql SET search_path = hidden, public
  AS 'SELECT inherits_path()';
CREATE FUNCTION own_path_view() RETURNS int8 LANGUAGE sql SET search_path = hidden, public
  AS 'SELECT count(n) FROM notes n';
CREATE FUNCTION as_owner() RETURNS int LANGUAGE sql SECURITY DEFINER AS 'SELECT inherits_path()';
DO $$ BEGIN
  EXECUTE format($t$
    CREATE SCHEMA AUTHORIZATION %1$I;
    CREATE FUNCTION %1$I.tenant() RETURNS int LANGUAGE sql AS 'SELECT public.effect(1)';
    ALTER FUNCTION as_owner OWNER TO %1$I$t$, current_database() || '_reader');
END $$;

-- SQL that is given as a literal.
CREATE EXTENSION tablefunc;
CREATE VIEW by_literal AS SELECT * FROM crosstab('SELECT 1, 1, effect(1)') AS t (a int, b int);
CREATE FUNCTION pivot(text) RETURNS SETOF tablefunc_crosstab_2 IMMUTABLE LANGUAGE c
  AS '$libdir/tablefunc', 'crosstab';

-- An overload is ruled out only if no implicit cast, domain or array leads to it.
CREATE FUNCTION pick(bool) RETURNS int LANGUAGE sql AS 'SELECT 1';
CREATE FUNCTION pick(numeric) RETURNS int LANGUAGE sql AS 'SELECT effect(1)';
CREATE FUNCTION pick(int8[]) RETURNS int LANGUAGE sql AS 'SELECT effect(1)';
CREATE DOMAIN amount AS int;
CREATE TABLE picks AS SELECT 1::amount AS amount, ARRAY[1] AS list, true AS flag;
CREATE FUNCTION pick_all(VARIADIC values_ int[]) RETURNS int LANGUAGE sql AS 'SELECT pick($1)';
