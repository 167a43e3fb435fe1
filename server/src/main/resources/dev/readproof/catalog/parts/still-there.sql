-- Whether the object o, which the query's snapshot shows, has not been dropped since. Functions that
-- name an object look at the catalog as it is now, and PostgreSQL 13's fail on one that is gone.
CASE o.classid
  WHEN 'pg_catalog.pg_class'::regclass THEN pg_table_is_visible(o.objid) IS NOT NULL
  WHEN 'pg_catalog.pg_type'::regclass THEN pg_type_is_visible(o.objid) IS NOT NULL
  WHEN 'pg_catalog.pg_proc'::regclass THEN (
    SELECT
      -- include routine-still-there
    FROM /* unscoped */ pg_catalog.pg_proc p WHERE p.oid = o.objid)
  -- A constraint, a policy or a trigger goes with its table.
  ELSE NOT EXISTS (
    SELECT FROM /* unscoped */ pg_catalog.pg_depend d
    WHERE d.classid = o.classid AND d.objid = o.objid AND CASE
      WHEN d.refclassid = 'pg_catalog.pg_class'::regclass THEN pg_table_is_visible(d.refobjid) IS NULL END
    OFFSET 0) END
