-- A relation's column.
-- version
it.atttypid
-- facts
(SELECT ({value-type}) FROM (SELECT it.atttypid) AS value (type))
-- rows
pg_catalog.pg_attribute it
