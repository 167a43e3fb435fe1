-- Follows set-aside.sql. Checks and foreign keys stay aside. Row-level security is what is tested,
-- and triggers and rules must run, as they may copy a hidden value to where it can be read.
UPDATE pg_catalog.pg_trigger SET tgenabled = 'D'
WHERE tgconstraint IN (SELECT oid FROM pg_catalog.pg_constraint WHERE contype = 'f');

UPDATE pg_catalog.pg_class c
SET relhastriggers = was.relhastriggers, relhasrules = was.relhasrules, relrowsecurity = was.relrowsecurity
FROM pg_temp.tables_set_aside was WHERE was.oid = c.oid
