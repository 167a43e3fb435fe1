-- The tables that take rows: the team's own, and any other with a withheld column.
SELECT pg_temp.name_of(oid) FROM pg_catalog.pg_class
WHERE relkind = 'r' AND oid >= 16384
  AND oid IN (SELECT oid FROM pg_temp.own_relation UNION SELECT relation FROM pg_temp.secret)
ORDER BY oid
