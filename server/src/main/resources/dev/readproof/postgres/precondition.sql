-- Fails, so that PostgreSQL skips the rest of the pipeline, unless the fact has the expected value.
SELECT (CASE WHEN (
{fact}
) OPERATOR(pg_catalog.=) {expected} THEN '0'
  ELSE 'readproof: a definition has changed; the query will be judged again'
END)::pg_catalog.int4
