-- A read of each relation that holds the values which ANALYZE has sampled, for its rows with a mark.
SELECT 'pg_catalog.' || relname AS name,
       format('SELECT * FROM pg_catalog.%I s WHERE s::text ~* %L', relname, ?::text) AS sql
FROM pg_catalog.pg_class
WHERE relnamespace = 'pg_catalog'::regnamespace
  AND relname IN ('pg_stats', 'pg_stats_ext', 'pg_stats_ext_exprs', 'pg_statistic', 'pg_statistic_ext_data')
ORDER BY 1
