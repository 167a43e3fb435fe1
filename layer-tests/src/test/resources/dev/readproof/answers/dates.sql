SELECT '01/02/03'::date, '04/05/06 07:08'::timestamptz, date '2026-03-29'::timestamptz;
SELECT v::date, v::text, v::timestamp, date_trunc('month', v), to_char(v, 'DD HH24 TZ OF'), to_json(v)
FROM of_timestamptz AS t ORDER BY t.v;
SELECT v + interval '1 day', v + interval '24 hours', extract(hour FROM v) FROM of_timestamptz AS t ORDER BY t.v;
SELECT v::text, to_json(v), interval '-1 2:03:04' FROM of_interval AS t ORDER BY t.v;
SELECT v::text, v / 3, ROW(v, 'a b') FROM of_float8 AS t WHERE v > 1e-300 ORDER BY t.v;
SELECT v::text, xmlelement(name a, v) FROM of_bytea AS t ORDER BY t.v
