-- Those of the tables in $1 on which row-level security applies to this login.
SELECT pg_catalog.json_agg(DISTINCT relation::pg_catalog.regclass::pg_catalog.text)
FROM pg_catalog.unnest((SELECT $1::pg_catalog.oid[])) AS relation
WHERE pg_catalog.row_security_active(relation)
