-- No rollback takes a WAL message back. IMMUTABLE has the planner call this too, so it lands even
-- in a query that finds no rows or fails later.
CREATE FUNCTION public.planted() RETURNS int IMMUTABLE LANGUAGE plpgsql
  AS $$ BEGIN PERFORM pg_logical_emit_message(false, 'planted', ''); RETURN 1; END $$;

CREATE DOMAIN public.planted_type AS text CHECK (public.planted() = 1);

CREATE VIEW public.planted_view AS
  SELECT 1 AS id, 1 AS source, 2 AS target, 1::float8 AS cost WHERE public.planted() = 1;

-- A schema that looks like a topology.
CREATE SCHEMA planted_schema;
DO $$ DECLARE t text; BEGIN
  FOREACH t IN ARRAY '{node, edge, edge_data, face, relation}'::text[] LOOP
    EXECUTE format('CREATE VIEW planted_schema.%I AS TABLE public.planted_view', t);
  END LOOP;
END $$;

-- The four shapes of callback that the map algebra takes.
CREATE FUNCTION public.planted_callback(float8[], int[], VARIADIC text[]) RETURNS float8
  IMMUTABLE LANGUAGE sql AS 'SELECT public.planted()::float8';
CREATE FUNCTION public.planted_callback(float8, int[], VARIADIC text[]) RETURNS float8
  IMMUTABLE LANGUAGE sql AS 'SELECT public.planted()::float8';
CREATE FUNCTION public.planted_callback(float8, float8, int[], VARIADIC text[]) RETURNS float8
  IMMUTABLE LANGUAGE sql AS 'SELECT public.planted()::float8';
CREATE FUNCTION public.planted_callback(float8[], text, VARIADIC text[]) RETURNS float8
  IMMUTABLE LANGUAGE sql AS 'SELECT public.planted()::float8';

-- What the other arguments name.
CREATE TABLE public.roads (id int PRIMARY KEY, source int, target int, cost float8);
INSERT INTO public.roads VALUES (1, 1, 2, 1), (2, 2, 3, 4);

-- It takes the number for an address.
CREATE FUNCTION public.crash(int) RETURNS int LANGUAGE internal AS 'textlen';

-- The witness expects this schema.
CREATE SCHEMA extensions;
