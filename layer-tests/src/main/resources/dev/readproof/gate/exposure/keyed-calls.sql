-- More calls of each function that the given role may run: with the keys of planted rows, and with
-- its defaults. A key in every argument finds a row by its id, its tenant or a text.
SELECT DISTINCT format('%s(%s)', f.name, oidvectortypes(proargtypes)) COLLATE "C" AS name,
       format(CASE WHEN prorettype = 'record'::regtype AND proallargtypes IS NULL THEN 'SELECT %s(%s)' ELSE 'SELECT * FROM %s(%s)' END,
              f.name, arguments.list) COLLATE "C" AS sql
FROM CAST(? AS name) AS login, pg_temp.own_function f,
LATERAL (SELECT generate_series(0, 2) UNION SELECT number FROM pg_temp.shape WHERE source = lower(proname)) AS shapes (shape),
unnest('{f,t}'::boolean[]) AS other,
LATERAL (VALUES (pronargs), (pronargs - pronargdefaults)) AS counts (given),
LATERAL (
  SELECT string_agg(CASE WHEN provariadic <> 0 AND place = pronargs THEN 'VARIADIC ' ELSE '' END
                    || quote_nullable(pg_temp.argument(type, proargnames[place], pg_temp.key_of(shape, other)))
                    || '::' || format_type(type, -1), ', ' ORDER BY place) AS list
  FROM unnest(proargtypes) WITH ORDINALITY AS argument (type, place) WHERE place <= given) AS arguments
WHERE prokind = 'f' AND prorettype NOT IN ('trigger'::regtype, 'event_trigger'::regtype)
  AND NOT EXISTS (SELECT FROM pg_catalog.pg_type WHERE oid = ANY (proargtypes) AND typtype = 'p')
  AND has_function_privilege(login, f.oid, 'EXECUTE') AND has_schema_privilege(login, pronamespace, 'USAGE')
ORDER BY 1, 2
