-- A view shows nothing unless a row passes its filter. So this reads the simple conditions in the
-- team's code, and makes a shape of row for each set of them. It goes by words alone: a wrong
-- guess costs a spare row, and a view that stays empty is reported.
INSERT INTO pg_temp.source
SELECT lower(relname), pg_get_viewdef(oid) FROM pg_temp.own_relation WHERE relkind IN ('v', 'm')
UNION ALL
SELECT lower(proname), pg_get_functiondef(oid) FROM pg_temp.own_function
WHERE prokind = 'f' AND prorettype <> 'trigger'::regtype
UNION ALL
SELECT lower(relname), pg_get_expr(polqual, polrelid)
FROM pg_catalog.pg_policy JOIN pg_catalog.pg_class c ON c.oid = polrelid WHERE polcmd IN ('r', '*');

CREATE TEMP TABLE json_key AS
SELECT 'value' AS name
UNION
(SELECT DISTINCT hit[1] FROM pg_temp.source, regexp_matches(body, $$(?:->>?|#>>?|\?)\s*'\{?(\w+)$$, 'g') AS hit
 ORDER BY 1 LIMIT 60);

-- A value, or NULL, with which a column of that name meets a condition of the source.
CREATE TEMP TABLE hint AS
SELECT name AS source, lower(hit[1]) AS column_name,
       CASE WHEN hit[5] IS NOT NULL
              THEN (current_date + CASE left(hit[2], 1) WHEN '>' THEN 1 WHEN '<' THEN -4000 ELSE 0 END)::text
            WHEN constant ~ '^-?[0-9]+(\.[0-9]+)?$'
              THEN (constant::numeric + CASE hit[2] WHEN '>' THEN 1 WHEN '<' THEN -1 ELSE 0 END)::text
            WHEN hit[2] ~* '~~|like' THEN replace(constant, '%', '')
            ELSE constant END AS value
FROM pg_temp.source,
     regexp_matches(body,
       $$(\w+)"?\)*(?:::\w+\)*)?\s*(=|>=?|<=?|~~\*?|\mi?like\M|\min\M)\s*(?:any)?[\s(]*(?:array\[\(*)?$$
       || $$(?:'((?:[^']|'')*)'|(-?[0-9]+(?:\.[0-9]+)?|true\M|false\M)|(now|current_date|current_timestamp)\M)$$, 'gi') AS hit,
     coalesce(replace(hit[3], $$''$$, $$'$$), hit[4]) AS constant
UNION
SELECT name, lower(hit[1]), NULL FROM pg_temp.source, regexp_matches(body, '(\w+)"?\s+is\s+null', 'gi') AS hit
UNION
SELECT name, lower(coalesce(hit[1], hit[2])), 'false'
FROM pg_temp.source,
     regexp_matches(body, '\mnot\s+(?:[\w"]+\.)?"?(\w+)|(\w+)"?\s+is\s+(?:false|not\s+true)', 'gi') AS hit;

DELETE FROM pg_temp.hint
WHERE column_name NOT IN (SELECT lower(attname) FROM pg_catalog.pg_attribute WHERE attrelid >= 16384);

-- Each source with the tables and sources that it names, and those that they name.
CREATE TEMP TABLE mention AS
WITH RECURSIVE direct AS (
  SELECT DISTINCT name AS source, word COLLATE "C"
  FROM pg_temp.source, regexp_split_to_table(lower(body), '\W+') AS word
  WHERE word COLLATE "C" IN (SELECT name FROM pg_temp.source UNION SELECT lower(relname) FROM pg_temp.own_relation)),
reach AS (
  SELECT name AS source, name AS word FROM pg_temp.source
  UNION
  SELECT reach.source, direct.word FROM reach JOIN direct ON direct.source = reach.word)
TABLE reach;
ANALYZE pg_temp.hint, pg_temp.mention;

-- Shapes 0 to 2 go into every table. Where conditions disagree, the least and the greatest are tried.
CREATE TEMP TABLE shape AS
SELECT source, hints, 2 + dense_rank() OVER (ORDER BY hints)::int AS number
FROM (
  SELECT m.source, unnest(ARRAY[jsonb_object_agg(column_name, value ORDER BY value),
                                jsonb_object_agg(column_name, value ORDER BY value DESC)]) AS hints
  FROM pg_temp.mention m JOIN pg_temp.hint h ON h.source = m.word GROUP BY m.source) AS wanted
GROUP BY source, hints;

CREATE TEMP TABLE table_shape AS
SELECT DISTINCT word AS table_name, number, hints FROM pg_temp.shape JOIN pg_temp.mention USING (source);
CREATE INDEX ON pg_temp.table_shape (table_name)
