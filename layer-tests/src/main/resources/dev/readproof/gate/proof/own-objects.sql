-- The team's own objects: those of PostgreSQL and of extensions are someone else's to prove.
CREATE TEMP VIEW own_schema AS
SELECT oid, nspname FROM pg_catalog.pg_namespace WHERE nspname !~ '^(pg_|information_schema$)';

CREATE TEMP VIEW own_relation AS
SELECT c.*, format('%I.%I', n.nspname, c.relname) COLLATE "C" AS name
FROM pg_catalog.pg_class c
JOIN pg_temp.own_schema n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')
  AND NOT EXISTS (
    SELECT FROM pg_catalog.pg_depend d
    WHERE d.classid = 'pg_catalog.pg_class'::regclass AND d.objid = c.oid AND d.deptype = 'e');

-- Less the constructors that come with a range type, which depend on it internally.
CREATE TEMP VIEW own_function AS
SELECT p.*, format('%I.%I', n.nspname, p.proname) COLLATE "C" AS name
FROM pg_catalog.pg_proc p
JOIN pg_temp.own_schema n ON n.oid = p.pronamespace
WHERE NOT EXISTS (
  SELECT FROM pg_catalog.pg_depend d
  WHERE d.classid = 'pg_catalog.pg_proc'::regclass AND d.objid = p.oid AND d.deptype IN ('e', 'i'))
