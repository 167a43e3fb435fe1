SELECT
SELECT 1;
;; SELECT 1;;
SELECT FROM t
SELECT ALL a, *, t.*, (t).*, (t).a.b, a[1].b, a[:], a[1:][:2], $1, $1[1], $1.a FROM t
SELECT DISTINCT a FROM t
SELECT DISTINCT ON (a, b) a FROM t ORDER BY a
VALUES (1), (2) ORDER BY 1 LIMIT 1
TABLE t
TABLE ONLY s.t UNION TABLE u * ORDER BY 1
(SELECT 1)
(((SELECT 1)) UNION ALL (VALUES (2)) ORDER BY 1) LIMIT 1
SELECT 1 UNION DISTINCT SELECT 2 INTERSECT ALL SELECT 3 EXCEPT (TABLE t)
SELECT ((SELECT 1) UNION SELECT 2), ((SELECT 1) LIMIT 1), ((SELECT 1) + 1), (values), (values + 1)
SHOW ALL
SHOW app.tenant
SHOW TRANSACTION ISOLATION LEVEL
EXPLAIN SELECT 1
EXPLAIN ANALYZE VERBOSE SELECT 1
EXPLAIN ANALYSE TABLE t
EXPLAIN (ANALYZE, FORMAT JSON) WITH a AS (SELECT 1) SELECT 1
EXPLAIN (SELECT 1)
EXPLAIN (COSTS OFF) (SELECT 1) LIMIT 1
SELECT 1 AS into, 2 AS for, 3 AS as, t.into, t.for, t.select, "into", 'FOR UPDATE' FROM t
SELECT 1 and, 2 is, 3 select, 4 table, 5 at, 6 collate, 7 escape, 8 operator, 9 not FROM t
SELECT a b, a "b", a ISNULL, a NOTNULL x, 1 like
SELECT update, delete, insert, merge, statement, precision, share, key, (update), (delete + 1) FROM t
SELECT operator, filter, over, at, escape, national, double, interval, grouping, rows, time FROM rows
SELECT -1, - - 1, @ -5, |/ 25, ~ a, NOT NOT a, OPERATOR(pg_catalog.-) 1, 1 OPERATOR(pg_catalog.+) 1
SELECT a <-> b, a <=> b, a ?| b, a @@ b, a #>> b, a -|- b, a ~~* b, a // b, a ` b, a != b
SELECT a AND b OR c, a LIKE b ESCAPE c, a NOT ILIKE b, a NOT SIMILAR TO b, a NOT IN (1), (a, b) OVERLAPS (c, d)
SELECT a BETWEEN SYMMETRIC b AND c, a NOT BETWEEN b AND c, a = ANY (b), a < ALL (SELECT 1), a LIKE SOME (b)
SELECT a IS NULL, a IS NOT TRUE, a IS UNKNOWN, a IS DOCUMENT, a IS NOT NFC NORMALIZED, a IS NORMALIZED
SELECT a IS DISTINCT FROM b, a IS NOT DISTINCT FROM b FROM t
SELECT a IS JSON, a IS NOT JSON OBJECT WITH UNIQUE KEYS, a IS JSON ARRAY WITHOUT UNIQUE
SELECT now() AT TIME ZONE 'UTC', now() AT LOCAL, a COLLATE pg_catalog."C", COLLATION FOR (a)
SELECT a::double precision[], a::national character varying(3), a::bit varying, a::s.t(1)[1][], a::int ARRAY[3]
SELECT a::timestamp(3) with time zone, a::time without time zone, a::interval day to second(3), CAST(a AS int)
SELECT date '2026-01-01', timestamp with time zone 'now', s.t 'x', char(3) 'x', double precision '1'
SELECT interval '1' day, interval '1:2' hour to minute, interval(2) '1', interval '1' second(2) AS s
SELECT NULL, TRUE, current_user, current_schema, current_schema(), current_time(2), left(a, 1)
SELECT ARRAY[1], ARRAY[[1], [2]], ARRAY(SELECT 1), (ARRAY[1])[1], ROW(), EXISTS (SELECT 1)
SELECT CASE WHEN a THEN CASE b WHEN 1 THEN COLLATION FOR (a) END ELSE (SELECT 1) END c FROM t
SELECT count(*) FILTER (WHERE a) OVER w, rank() OVER (w ORDER BY a) FROM t WINDOW w AS (), v AS (w)
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY a), array_agg((SELECT 1) ORDER BY a DESC) FROM t
SELECT lag(a) IGNORE NULLS OVER (), lag(a) RESPECT NULLS OVER ()
SELECT substring(a FOR 3), substring((SELECT 'a') FOR 3), substring(a FROM 1 FOR share), f(VARIADIC a)
SELECT xmlelement(NAME a, xmlattributes(1 AS b)), json_object('a': 1 RETURNING jsonb), f(a => 1, b := 2)
SELECT json_array(SELECT 1 RETURNING jsonb), json_array(SELECT a FROM t x FORMAT JSON)
SELECT json_array(SELECT a FROM t x FORMAT JSON ENCODING UTF8), json_array(TABLE t FORMAT JSON RETURNING text)
SELECT json_array(SELECT format json FROM t), json_array(SELECT format FROM t)
SELECT 1 FROM a, s.b AS x (c), d.s.c y, ONLY d, ONLY (e) e, f *
SELECT 1 FROM a JOIN b USING (c) AS j NATURAL LEFT OUTER JOIN c CROSS JOIN d FULL JOIN e ON true
SELECT 1 FROM a INNER JOIN b RIGHT JOIN c ON left(a, 1) = b ON true, ((d JOIN e ON true) JOIN f ON true) g
SELECT 1 FROM LATERAL f(1) WITH ORDINALITY AS x (a, b), f() AS (a int), f() g (a int), LATERAL (SELECT 1) s
SELECT 1 FROM ROWS FROM (f(), g() AS (a int)) WITH ORDINALITY r, current_date, CAST(1 AS int) c, left('a', 1)
SELECT 1 FROM t TABLESAMPLE system (1) REPEATABLE (2), u x TABLESAMPLE s.m (1)
SELECT 1 FROM xmltable('/a' PASSING x COLUMNS n FOR ORDINALITY) x, json_table(j, '$' COLUMNS (a int PATH '$'))
SELECT 1 FROM t WHERE a GROUP BY DISTINCT (), a, ROLLUP (a), GROUPING SETS (GROUPING SETS (a), ()) HAVING b
SELECT 1 HAVING true
SELECT 1 ORDER BY a ASC, b DESC NULLS LAST, c USING < NULLS FIRST, d USING OPERATOR(pg_catalog.>)
SELECT 1 LIMIT ALL OFFSET 1 + 1
SELECT 1 OFFSET 1 LIMIT (SELECT 1)
SELECT 1 OFFSET 1 ROW FETCH NEXT ROW ONLY
SELECT 1 ORDER BY 1 FETCH FIRST (1 + 1) ROWS WITH TIES OFFSET 1
SELECT 1 FROM t FOR READ ONLY
WITH a (x) AS MATERIALIZED (SELECT 1), b AS NOT MATERIALIZED (VALUES (1)) TABLE a
WITH recursive AS (SELECT 1) (SELECT 1)
WITH recursive (a) AS (SELECT 1) VALUES (1)
WITH update AS ((SELECT 1)), delete AS (TABLE update) SELECT 1 FROM delete
WITH RECURSIVE a AS (SELECT 1) SEARCH DEPTH FIRST BY set, b SET o CYCLE a SET m USING p SELECT 1
WITH RECURSIVE a AS (SELECT 1) SEARCH BREADTH FIRST BY a SET o CYCLE a, b SET m TO 1 DEFAULT 0 USING p SELECT 1
SELECT a::int::text COLLATE "C" IS NULL IS NOT TRUE ISNULL, a IS JSON WITH UNIQUE KEYS::int FROM t
SELECT 1 FROM a, b, c, d, e, f, g, h, i JOIN j ON true, k WHERE a IS JSON WITHOUT UNIQUE
SELECT ((TABLE t) FOR READ ONLY), substring((TABLE t) FOR read)
SELECT xmlelement(NAME table, xmlelement(NAME select)), xmlpi(NAME into)
SELECT json_arrayagg((SELECT 1) ORDER BY 1 NULL ON NULL RETURNING jsonb)
SELECT * FROM left('a', 1) over, right('a', 1) filter (a), current_schema() within
SELECT * FROM system_user WITH ORDINALITY AS s (name, n)
SELECT 1::SETOF int AS a, 'a'::SETOF character varying (1) IS NULL
SELECT current_schema 'a', current_schema
SELECT 1 FROM (t JOIN u ON a IS NOT DISTINCT FROM b), v WHERE a IS NOT NULL AND a SIMILAR TO b
