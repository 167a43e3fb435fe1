-- Undoes set-aside.sql.
UPDATE pg_catalog.pg_constraint c SET conbin = was.conbin
FROM pg_temp.checks_set_aside was WHERE was.oid = c.oid;

UPDATE pg_catalog.pg_class c
SET relhastriggers = was.relhastriggers, relhasrules = was.relhasrules, relrowsecurity = was.relrowsecurity
FROM pg_temp.tables_set_aside was WHERE was.oid = c.oid;

DROP TABLE pg_temp.always_true, pg_temp.checks_set_aside, pg_temp.tables_set_aside
