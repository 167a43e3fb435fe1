-- Makes a value of any type, an extension's too, by offering it texts until it accepts one.

-- The text as the type prints it, or NULL if the type rejects it.
CREATE FUNCTION pg_temp.accepted(type oid, typmod int, candidate text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  printed text;
BEGIN
  EXECUTE format('SELECT pg_catalog.concat(%L::%s)', candidate, format_type(type, typmod)) INTO printed;
  RETURN printed;
EXCEPTION WHEN OTHERS OR assert_failure THEN
  RETURN NULL;
END
$$;

-- The constants in a condition. A number comes with its neighbours, for bounds that exclude it.
CREATE FUNCTION pg_temp.constants(condition text) RETURNS SETOF text LANGUAGE sql AS $body$
  SELECT unnest(CASE WHEN constant ~ '^-?[0-9]+(\.[0-9]+)?$'
                     THEN ARRAY[constant, (constant::numeric + 1)::text, (constant::numeric - 1)::text]
                     ELSE ARRAY[constant] END)
  FROM regexp_matches(condition, $$'((?:[^']|'')*)'|\m([0-9]+(?:\.[0-9]+)?)$$, 'g') AS hit,
       coalesce(replace(hit[1], $$''$$, $$'$$), hit[2]) AS constant
$body$;

-- Texts worth offering to a type, the best first. A type gets the same value wherever it stands,
-- so that planted keys match each other and the arguments of a call.
CREATE FUNCTION pg_temp.candidates(type oid, typmod int) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
  t pg_catalog.pg_type := (SELECT pg_type FROM pg_catalog.pg_type WHERE oid = type);
BEGIN
  IF t.typtype = 'd' THEN
    RETURN QUERY SELECT pg_temp.constants(pg_get_constraintdef(oid))
      FROM pg_catalog.pg_constraint WHERE contypid = type AND contype = 'c';
    RETURN QUERY SELECT pg_temp.candidates(t.typbasetype, t.typtypmod);
  ELSIF t.typtype = 'e' THEN
    RETURN QUERY SELECT enumlabel::text COLLATE "default"
      FROM pg_catalog.pg_enum WHERE enumtypid = type ORDER BY enumsortorder;
  ELSIF t.typtype = 'c' THEN
    RETURN QUERY SELECT '(' || coalesce(string_agg(pg_temp.member(atttypid, atttypmod), ',' ORDER BY attnum), '') || ')'
      FROM pg_catalog.pg_attribute WHERE attrelid = t.typrelid AND attnum > 0 AND NOT attisdropped;
  ELSIF t.typinput = 'pg_catalog.array_in'::regproc THEN
    RETURN QUERY VALUES ('{' || pg_temp.member(t.typelem, typmod) || '}'), ('{}');
  ELSIF t.typname IN ('json', 'jsonb') THEN
    RETURN QUERY VALUES ('{}'), ('[]');
  ELSE
    RETURN QUERY SELECT unnest(ARRAY[
      '1', '0', '2020-01-01 00:00:00', '00000000-0000-4000-8000-000000000001',
      '1900-01-01', '2999-01-01', 'a', 'AA', 'a@example.com', 'https://example.com', '12345',
      '127.0.0.1', '08:00:2b:01:02:03', '0/1', '(1,1)', '((0,0),(1,1))', '<(1,1),1>', '(,)', '{}', '',
      -- PostGIS holds the shape in the modifier, and pgvector the number of dimensions.
      'POINT(1 1)', substring(format_type(type, typmod) FROM '\((\w+)') || ' EMPTY',
      '[1' || repeat(',1', least(typmod, 16000) - 1) || ']', '{1:1}/' || greatest(typmod, 1)]);
  END IF;
END
$$;

-- A value of the type as text, or NULL if it accepts none of the candidates.
CREATE FUNCTION pg_temp.sample(type oid, typmod int) RETURNS text LANGUAGE sql AS $$
  SELECT printed
  FROM pg_temp.candidates(type, typmod) AS candidate, pg_temp.accepted(type, typmod, candidate) AS printed
  WHERE candidate IS NOT NULL AND printed IS NOT NULL
  LIMIT 1
$$;

-- A sample, quoted to stand in the text of an array or a row. Empty if there is none.
CREATE FUNCTION pg_temp.member(type oid, typmod int) RETURNS text LANGUAGE sql AS $$
  SELECT coalesce('"' || regexp_replace(pg_temp.sample(type, typmod), '["\\]', '\\\&', 'g') || '"', '')
$$
