-- A call of each of the team's functions that the given role may run, with a sample for each argument.
SELECT format('%s(%s)', name, oidvectortypes(proargtypes)) COLLATE "C" AS name,
       format(CASE prokind WHEN 'p' THEN 'CALL %s(%s)' WHEN 'w' THEN 'SELECT %s(%s) OVER ()' ELSE 'SELECT %s(%s)' END,
              name, CASE WHEN prokind = 'a' AND pronargs = 0 THEN '*' ELSE arguments.list END) AS sql,
       true AS granted,
       CASE WHEN prorettype IN ('trigger'::regtype, 'event_trigger'::regtype)
              THEN 'It is a trigger function, which no query can call.'
            WHEN arguments.lacking IS NOT NULL
              THEN format('No value of the type %s could be made for its argument.', arguments.lacking) END AS obstacle
FROM CAST(? AS name) AS login, pg_temp.own_function f,
LATERAL (
  SELECT string_agg(CASE WHEN provariadic <> 0 AND place = pronargs THEN 'VARIADIC ' ELSE '' END || value,
                    ', ' ORDER BY place) AS list,
         min(format_type(type, NULL)) FILTER (WHERE value IS NULL) AS lacking
  FROM unnest(proargtypes) WITH ORDINALITY AS argument (type, place),
  LATERAL (
    SELECT CASE WHEN format_type(type, NULL) ~ '^"?any(element|nonarray|compatible|compatiblenonarray)?"?$' THEN '1'
                WHEN format_type(type, NULL) ~ '^any(compatible)?array$' THEN 'ARRAY[1]'
                WHEN format_type(type, NULL) ~ '^any(compatible)?range$' THEN 'int4range(1, 2)'
                WHEN type = 'record'::regtype THEN 'ROW(1)'
                ELSE quote_literal(pg_temp.sample(type, -1)) || '::' || format_type(type, -1) END AS value
    OFFSET 0) AS made) AS arguments
WHERE has_function_privilege(login, f.oid, 'EXECUTE') AND has_schema_privilege(login, pronamespace, 'USAGE')
ORDER BY 1
