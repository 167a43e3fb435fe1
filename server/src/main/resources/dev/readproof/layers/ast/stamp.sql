-- Changes whenever a row that facts.sql reads does. A changed row has a new xmin. Rows of pg_class
-- count by their names instead, since GRANT and TRUNCATE rewrite them.
-- This runs under the caller's search_path, so it qualifies everything and holds no cast.
SELECT pg_catalog.concat(pg_catalog.sum(hash))
FROM (
  SELECT pg_catalog.hashoidextended(oid, pg_catalog.int8in(pg_catalog.xidout(xmin)))
  FROM (
    -- Transaction 1 is initdb's first, which wrote nearly all built-ins.
    SELECT oid, xmin FROM pg_catalog.pg_proc WHERE xmin OPERATOR(pg_catalog.<>) 1
    UNION ALL SELECT oid, xmin FROM pg_catalog.pg_operator WHERE oid OPERATOR(pg_catalog.>) '16383'
    UNION ALL SELECT oid, xmin FROM pg_catalog.pg_cast WHERE oid OPERATOR(pg_catalog.>) '16383'
    UNION ALL SELECT oid, xmin FROM pg_catalog.pg_amop WHERE oid OPERATOR(pg_catalog.>) '16383'
    UNION ALL SELECT oid, xmin FROM pg_catalog.pg_amproc WHERE oid OPERATOR(pg_catalog.>) '16383'
    UNION ALL SELECT oid, xmin FROM pg_catalog.pg_opclass WHERE oid OPERATOR(pg_catalog.>) '16383'
    UNION ALL SELECT oid, xmin FROM pg_catalog.pg_rewrite WHERE oid OPERATOR(pg_catalog.>) '16383'
    UNION ALL SELECT oid, xmin FROM pg_catalog.pg_policy
    UNION ALL SELECT rngtypid, xmin FROM pg_catalog.pg_range
    UNION ALL SELECT oid, xmin FROM pg_catalog.pg_constraint
      WHERE contypid OPERATOR(pg_catalog.>) '16383'
    UNION ALL SELECT oid, xmin FROM pg_catalog.pg_namespace
      WHERE nspname OPERATOR(pg_catalog.!~~) 'pg\_%temp\_%'
  ) AS versions
  UNION ALL
  SELECT pg_catalog.hashnameextended(relname,
           pg_catalog.hashoidextended(relnamespace, pg_catalog.hashoidextended(oid, 0)))
  FROM pg_catalog.pg_class
  WHERE (relrowsecurity OR relkind OPERATOR(pg_catalog.=) 'v')
    AND oid OPERATOR(pg_catalog.=) ANY (ARRAY(
      SELECT ev_class FROM pg_catalog.pg_rewrite WHERE oid OPERATOR(pg_catalog.>) '16383'
      UNION ALL SELECT polrelid FROM pg_catalog.pg_policy))
) AS hashes (hash)
