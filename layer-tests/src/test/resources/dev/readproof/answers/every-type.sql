-- One table for each built-in type, with seeded random values, its edge values and a NULL.
SELECT setseed(0.16);
CREATE SCHEMA generator;
CREATE TABLE generator.seed AS
SELECT (random() * 2 - 1) * 10 ^ (n % 31 - 15) AS f, (random() * 4e9 - 2e9)::int AS i,
  (random() * 255)::int AS b, md5(n::text) AS h,
  timestamptz '1890-01-01 00:00Z' + random() * interval '70000 days' AS at,
  make_interval(0, (random() * 60 - 30)::int, 0, (random() * 90 - 45)::int, 0, 0, random() * 2e5 - 1e5) AS span,
  (SELECT string_agg(substr(E'aZ9 "\'\\,{}()\n\t<&é表😀\u2028', (random() * 19)::int + 1, 1), '')
   FROM generate_series(1, n)) AS s
FROM generate_series(1, 40) AS n;

DO $$ DECLARE kind record; BEGIN
  FOR kind IN SELECT * FROM (VALUES
    ('bool', 'f > 0', '{}'::text[]),
    ('int2', 'i % 32768', '{-32768,32767}'),
    ('int4', 'i', '{-2147483648,2147483647}'),
    ('int8', 'i::int8 * i * sign(f)::int', '{-9223372036854775808,9007199254740992,9007199254740993}'),
    ('float4', 'f', '{NaN,Infinity,-Infinity,-0,1e-45,3.4028235e38}'),
    ('float8', 'f', '{NaN,Infinity,-Infinity,-0,5e-324,1.7976931348623157e308}'),
    ('numeric', 'f::numeric * i', '{NaN,0.000,1e-40,1e80}'),
    ('money', 'i / 100.0', '{-92233720368547758.08}'),
    ('text', 's', '{"","NULL"}'), ('varchar', 's', '{}'), ('bpchar', 's || ''  ''', '{}'),
    ('name', 's', '{}'), ('"char"', 'left(h, 1)', '{}'), ('refcursor', 's', '{}'),
    ('bytea', 'convert_to(s, ''UTF8'') || decode(h, ''hex'')', '{""}'),
    ('bit', 'i::bit(1)', '{}'), ('varbit', 'i::bit(32)', '{""}'),
    ('uuid', 'h', '{}'),
    ('date', 'at', '{infinity,-infinity,0044-03-15 BC,10000-01-01}'),
    ('time', 'at::time', '{24:00}'), ('timetz', 'at::timetz', '{01:02:03+15:59}'),
    ('timestamp', 'at', '{infinity,0001-01-01 00:00:00.000001 BC}'),
    ('timestamptz', 'at', '{-infinity,2026-03-08 07:00Z,2026-11-01 04:30Z,0044-03-15 12:00Z BC}'),
    ('interval', 'span', '{0,-1 year +1 day,178000000 years}'),
    ('json', 'json_build_object(s, f, ''a'', ARRAY[i, b])', ARRAY['null', ' [1.0, 1E+2, -0] ']),
    ('jsonb', 'jsonb_build_object(s, f::numeric, ''at'', at)', ARRAY['null', '"a"', '1e-30']),
    ('jsonpath', '''$.a ? (@ > '' || i || '')''', '{}'),
    ('xml', 'xmlelement(name a, xmlattributes(at AS at), s)', '{}'),
    ('inet', '''10.0.0.0''::inet + abs(i % 1000000)', '{::1,10.1.2.3/8}'),
    ('cidr', '''10.'' || b || ''.0.0/16''', '{::/0}'),
    ('macaddr', 'left(h, 12)', '{}'), ('macaddr8', 'left(h, 16)', '{}'),
    ('point', 'point(f, i)', '{}'), ('line', 'line(point(0, 0), point(1, b))', '{}'),
    ('lseg', 'lseg(point(f, 0), point(i, b))', '{}'), ('box', 'box(point(f, 0), point(i, b))', '{}'),
    ('polygon', 'box(point(f, 0), point(i, b))', '{}'),
    ('path', 'polygon(box(point(f, 0), point(i, b)))', '{}'), ('circle', 'circle(point(f, i), b)', '{}'),
    ('tsvector', 'to_tsvector(''simple'', s || h)', '{""}'),
    ('tsquery', 'plainto_tsquery(''simple'', s || '' '' || h)', '{}'),
    ('int4range', 'int4range(-b, b)', '{empty,"(,)"}'), ('int8range', 'int8range(i, NULL)', '{}'),
    ('numrange', 'numrange(NULL, f::numeric)', '{}'), ('daterange', 'daterange(at::date, NULL)', '{}'),
    ('tsrange', 'tsrange(at::timestamp, NULL)', '{}'), ('tstzrange', 'tstzrange(NULL, at)', '{}'),
    ('int4multirange', 'int4range(-b, b)', '{"{}"}'), ('int8multirange', 'int8range(i, NULL)', '{}'),
    ('nummultirange', 'numrange(NULL, f::numeric)', '{}'),
    ('datemultirange', 'daterange(at::date, NULL)', '{}'),
    ('tsmultirange', 'tsrange(at::timestamp, NULL)', '{}'),
    ('tstzmultirange', 'tstzrange(NULL, at)', '{}'),
    ('oid', 'i', '{4294967295}'), ('oid8', 'abs(i)::text', '{}'), ('xid', 'abs(i)::text', '{}'),
    ('xid8', 'abs(i)::text', '{}'), ('cid', 'b::text', '{}'), ('tid', 'format(''(%s,%1$s)'', b)', '{}'),
    ('int2vector', 'b || '' 1''', '{}'), ('oidvector', 'b || '' 1''', '{}'),
    ('pg_lsn', 'left(h, 4) || ''/'' || right(h, 8)', '{}'),
    ('pg_snapshot', '''1:300:'' || b + 1', '{}'), ('txid_snapshot', '''1:300:'' || b + 1', '{}'),
    ('aclitem', 'makeaclitem(0, 10, ''SELECT'', false)', '{}'),
    ('regclass', 'b', '{pg_class}'), ('regtype', 'b', '{int4}'), ('regproc', 'b', '{now}'),
    ('regprocedure', 'b', '{now()}'), ('regoper', 'b', '{}'), ('regoperator', 'b', '{}'),
    ('regconfig', 'b', '{english}'), ('regdictionary', 'b', '{simple}'), ('regrole', 'b', '{}'),
    ('regnamespace', 'b', '{public}'), ('regcollation', 'b', '{}'), ('regdatabase', 'b', '{}')
  ) AS kinds (type, random_value, edges) WHERE to_regtype(type) IS NOT NULL LOOP
    EXECUTE format(
      'CREATE TABLE %I AS SELECT v, ARRAY[v, NULL] AS several FROM ('
      '  SELECT (%s)::%s AS v FROM generator.seed'
      '  UNION ALL SELECT unnest(%L::text[] || NULL::text)::%3$s) AS all_values',
      'of_' || btrim(kind.type, '"'), kind.random_value, kind.type, kind.edges);
  END LOOP;
END $$
