SELECT id, nspname, relname, pg_temp.name_of(relation) AS relation, withheld, quote_ident(withheld) AS quoted,
       CASE WHEN withheld IS NULL THEN 1 ELSE cardinality(others) END AS turns, seen, marked, obstacle, in_doubt
FROM pg_temp.secret
JOIN pg_catalog.pg_class c ON c.oid = relation
JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
ORDER BY id
