-- Each planted row has a key, from which all its values follow. So rows with the same key join,
-- in any two tables, and a function that is given that key finds them.
--
-- Odd keys belong to the login's tenant and even keys to the other. A pair of them is a shape.
CREATE FUNCTION pg_temp.key_of(shape int, other boolean) RETURNS int LANGUAGE sql IMMUTABLE AS $$
  SELECT 30001 + 2 * shape + other::int
$$;

CREATE FUNCTION pg_temp.base_type(type oid) RETURNS pg_catalog.pg_type LANGUAGE plpgsql STABLE AS $$
DECLARE
  t pg_catalog.pg_type := (SELECT pg_type FROM pg_catalog.pg_type WHERE oid = type);
BEGIN
  RETURN CASE WHEN t.typtype = 'd' THEN pg_temp.base_type(t.typbasetype) ELSE t END;
END
$$;

-- Those of the texts that the type takes, in order, as it prints them. A cast would cut a long one.
CREATE FUNCTION pg_temp.fitting(type oid, typmod int, offers text[]) RETURNS SETOF text LANGUAGE sql AS $$
  SELECT printed
  FROM unnest(offers) AS offer, pg_temp.accepted(type, typmod, offer) AS printed
  WHERE offer IS NOT NULL AND printed IS NOT NULL
    AND ((pg_temp.base_type(type)).typcategory <> 'S' OR rtrim(printed) = rtrim(offer))
$$;

CREATE FUNCTION pg_temp.array_of(element text) RETURNS text LANGUAGE sql AS $$ SELECT NULLIF(ARRAY[element], '{NULL}')::text $$;

CREATE TEMP TABLE keyed_value (type oid, typmod int, key int, value text, PRIMARY KEY (type, typmod, key));

-- The value that a column or an argument of this type has under a key.
CREATE FUNCTION pg_temp.keyed(type oid, typmod int, key int) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  t pg_catalog.pg_type;
  shape int := (key - pg_temp.key_of(0, false)) >> 1;
  made text;
BEGIN
  SELECT value INTO made FROM pg_temp.keyed_value k
  WHERE (k.type, k.typmod, k.key) = (keyed.type, keyed.typmod, keyed.key);
  IF FOUND THEN
    RETURN made;
  END IF;
  t := pg_temp.base_type(type);
  SELECT pg_temp.fitting(type, typmod, CASE
    WHEN t.typcategory = 'B' THEN ARRAY[(shape NOT IN (1, 2))::text]
    WHEN t.typcategory = 'D' THEN ARRAY[(CASE shape WHEN 2 THEN current_date ELSE date '2020-01-01' + key % 1000 END) || ' 00:00:00']
    WHEN t.typcategory = 'A' THEN ARRAY[pg_temp.array_of(pg_temp.keyed(t.typelem, typmod, key))]
    WHEN t.typcategory = 'E' THEN (SELECT ARRAY[(array_agg(enumlabel::text ORDER BY enumsortorder))[1 + (key - 1) % count(*)::int]]
                                   FROM pg_catalog.pg_enum WHERE enumtypid = t.oid HAVING count(*) > 0)
    WHEN t.typname IN ('json', 'jsonb') THEN ARRAY['{}']
    ELSE ARRAY[
      -- The first shape's keys are the tenants themselves, for the table that lists them.
      (SELECT CASE key % 2 WHEN 1 THEN own ELSE other END FROM pg_temp.tenant_rule WHERE shape = 0),
      key::text, '00000000-0000-4000-8000-0000000' || key, right(key::text, 2), right(key::text, 1),
      format('10.0.%s.%s', key / 256, key % 256)] END)
  INTO made LIMIT 1;
  made := coalesce(made, pg_temp.sample(type, typmod));
  INSERT INTO pg_temp.keyed_value VALUES (type, typmod, key, made);
  RETURN made;
END
$$;

-- A document with the text under each key that any source picks from JSON, to the given depth.
CREATE FUNCTION pg_temp.document(content jsonb, depth int) RETURNS jsonb LANGUAGE plpgsql AS $$
BEGIN
  RETURN CASE WHEN depth = 0 THEN content ELSE
    (SELECT jsonb_object_agg(name, inner_part)
     FROM pg_temp.document(content, depth - 1) AS inner_part, pg_temp.json_key) END;
END
$$;

-- The mark of a secret, in a form that the type can hold, or NULL. Marks.java finds these forms.
CREATE FUNCTION pg_temp.mark(type oid, typmod int, secret int) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  t pg_catalog.pg_type := pg_temp.base_type(type);
  word text := 'zqmark' || secret || 'z';
  number text := CASE WHEN secret < 10000 THEN (918270000 + secret)::text END;
BEGIN
  RETURN pg_temp.fitting(type, typmod, CASE
    WHEN t.typname IN ('json', 'jsonb') THEN ARRAY[pg_temp.document(to_jsonb(word), 1)::text]
    WHEN t.typcategory = 'A' THEN ARRAY[pg_temp.array_of(pg_temp.mark(t.typelem, typmod, secret))]
    WHEN t.typname = 'uuid' THEN ARRAY['00000000-0000-4000-8000-000' || number]
    WHEN t.typname IN ('int4', 'int8', 'numeric', 'float8') THEN ARRAY[number]
    ELSE ARRAY[word, word || '=>1'] END) LIMIT 1;
END
$$
