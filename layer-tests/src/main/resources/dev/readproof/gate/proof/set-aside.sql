-- Switches off all that could stop a row from being planted or deleted, other than a layer:
-- triggers (and so foreign keys), rules, row-level security, and the checks of tables and domains.
--
-- This edits the catalog, which only a disposable copy can afford. In return put-back.sql restores
-- exactly what was there, so the reads meet the team's own schema. DDL could not: a check comes
-- back NOT VALID over planted rows, and the planner then treats it differently.
CREATE TEMP TABLE always_true (CHECK (true));

CREATE TEMP TABLE checks_set_aside AS
SELECT oid, conbin FROM pg_catalog.pg_constraint WHERE contype = 'c' AND oid >= 16384;

CREATE TEMP TABLE tables_set_aside AS
SELECT oid, relhastriggers, relhasrules, relrowsecurity FROM pg_catalog.pg_class
WHERE relkind IN ('r', 'p') AND oid >= 16384
  AND (relhastriggers OR relhasrules OR relrowsecurity OR relchecks > 0);

UPDATE pg_catalog.pg_constraint
SET conbin = (SELECT conbin FROM pg_catalog.pg_constraint WHERE conrelid = 'pg_temp.always_true'::regclass)
WHERE oid IN (SELECT oid FROM pg_temp.checks_set_aside);

-- This also makes every connection read those tables' checks again.
UPDATE pg_catalog.pg_class SET relhastriggers = false, relhasrules = false, relrowsecurity = false
WHERE oid IN (SELECT oid FROM pg_temp.tables_set_aside)
