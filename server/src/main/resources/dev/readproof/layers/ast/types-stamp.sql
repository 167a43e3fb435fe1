-- Changes whenever a row that types.sql reads does. It is written as stamp.sql is.
SELECT pg_catalog.concat(pg_catalog.sum(
         pg_catalog.hashoidextended(oid, pg_catalog.int8in(pg_catalog.xidout(xmin)))))
FROM (
  SELECT t.oid, t.xmin
  FROM pg_catalog.pg_type t
  JOIN pg_catalog.pg_namespace n ON n.oid OPERATOR(pg_catalog.=) t.typnamespace
  WHERE n.nspname OPERATOR(pg_catalog.!~~) 'pg\_%temp\_%'
  UNION ALL
  SELECT a.attrelid, a.xmin
  FROM pg_catalog.pg_attribute a
  JOIN pg_catalog.pg_class c ON c.oid OPERATOR(pg_catalog.=) a.attrelid
  WHERE c.relpersistence OPERATOR(pg_catalog.<>) 't'
    AND c.reltype OPERATOR(pg_catalog.<>) '0'
    AND (a.atttypid OPERATOR(pg_catalog.>) '16383'
         OR a.atttypid OPERATOR(pg_catalog.=) ANY (ARRAY(
           SELECT casttarget FROM pg_catalog.pg_cast WHERE oid OPERATOR(pg_catalog.>) '16383')))
) AS versions
