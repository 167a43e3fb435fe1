-- The tables and views that this login may read, and whose name in any case is one of $1.
SELECT coalesce(json_agg(written ORDER BY written), '[]') FROM (
  SELECT format('%I.%I', n.nspname, c.relname) AS written
  FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = c.relnamespace
  WHERE lower(c.relname) = ANY ($1::text[]) AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
    AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
  ORDER BY 1 LIMIT 3) AS found
