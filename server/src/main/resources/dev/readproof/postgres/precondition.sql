-- Fails, so that PostgreSQL skips the rest of the pipeline, unless the fact has the value $2.
-- $1 is a snapshot under which it had: while nothing has committed since, it still does.
-- If that is so and $3 asks, it also says whether any table has row-level security.
SELECT pg_catalog.pg_current_snapshot()::pg_catalog.text,
  (CASE WHEN pg_catalog.pg_current_snapshot()::pg_catalog.text OPERATOR(pg_catalog.=) $1 THEN '0'
        WHEN (
{fact}
        ) OPERATOR(pg_catalog.=) $2 THEN '0'
        ELSE 'readproof: the catalog has changed; the query will be judged again'
   END)::pg_catalog.int4,
  CASE WHEN pg_catalog.pg_current_snapshot()::pg_catalog.text OPERATOR(pg_catalog.=) $1
        AND $3::pg_catalog.bool
       THEN EXISTS (SELECT FROM pg_catalog.pg_class WHERE relrowsecurity) END
