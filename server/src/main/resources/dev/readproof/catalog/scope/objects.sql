-- The catalogs that hold objects of every kind, under a scope. A kind that is not here is hidden.

scope_objects (classid, objid, objsubid) AS NOT MATERIALIZED (
  SELECT 'pg_catalog.pg_class'::regclass::oid, o.oid, 0 FROM pg_class o
  UNION ALL
  SELECT 'pg_catalog.pg_class'::regclass::oid, o.attrelid, o.attnum::int FROM pg_attribute o
  UNION ALL
  SELECT 'pg_catalog.pg_namespace'::regclass::oid, o.oid, 0 FROM pg_namespace o WHERE scope.whole ? o.oid::regnamespace::text
  UNION ALL
  SELECT 'pg_catalog.pg_proc'::regclass::oid, o.oid, 0 FROM scope_routines o
  UNION ALL
  SELECT 'pg_catalog.pg_type'::regclass::oid, o.oid, 0 FROM pg_type o
  UNION ALL
  SELECT 'pg_catalog.pg_constraint'::regclass::oid, o.oid, 0 FROM pg_constraint o
  UNION ALL
  SELECT 'pg_catalog.pg_trigger'::regclass::oid, o.oid, 0 FROM pg_trigger o
  UNION ALL
  SELECT 'pg_catalog.pg_policy'::regclass::oid, o.oid, 0 FROM pg_policy o WHERE NOT o.leaves
  UNION ALL
  SELECT 'pg_catalog.pg_statistic_ext'::regclass::oid, o.oid, 0 FROM pg_statistic_ext o);

pg_description AS NOT MATERIALIZED (
  SELECT d.* FROM pg_catalog.pg_description d
  WHERE EXISTS (
    SELECT FROM scope_objects o WHERE o.classid = d.classoid AND o.objid = d.objoid AND o.objsubid = d.objsubid OFFSET 0));

pg_depend AS NOT MATERIALIZED (
  SELECT d.* FROM pg_catalog.pg_depend d
  WHERE NOT EXISTS (
    SELECT FROM (VALUES (d.classid, d.objid, d.objsubid), (d.refclassid, d.refobjid, d.refobjsubid)) side (classid, objid, objsubid)
    WHERE NOT EXISTS (
      SELECT FROM scope_objects o WHERE o.classid = side.classid AND o.objid = side.objid AND o.objsubid = side.objsubid OFFSET 0)
    OFFSET 0));

-- What stands for a text that names something outside the scope.
scope_withheld (text) AS NOT MATERIALIZED (SELECT '<withheld by the policy>'::text);
