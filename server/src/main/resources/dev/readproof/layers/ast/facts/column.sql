-- A relation's column.
-- version
it.atttypid
-- facts
(SELECT to_json(({content})) FROM (SELECT it.atttypid) AS value (type))
-- rows
pg_catalog.pg_attribute it
