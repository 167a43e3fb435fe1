-- The foreign keys from or to the relation c or any of family.oids. pg_constraint has no index on the
-- referenced table, but pg_depend has. Of the copies that PostgreSQL makes of a key for each partition,
-- only the one that brings it to c itself counts.
ARRAY(
  SELECT
    -- include foreign-key
  FROM pg_catalog.pg_constraint k
  WHERE k.oid = ANY (ARRAY(
      SELECT d.objid FROM /* unscoped */ pg_catalog.pg_depend d
      WHERE d.refclassid = 'pg_catalog.pg_class'::regclass AND d.refobjid = ANY (family.oids)
        AND d.classid::int8 = 'pg_catalog.pg_constraint'::regclass::int8))
    AND
      -- include key-still-there
    AND CASE WHEN k.contype <> 'f' THEN false WHEN k.conparentid = 0 THEN true WHEN c.relispartition THEN (
      SELECT k.conrelid = c.oid AND original.conrelid <> c.oid OR k.confrelid = c.oid AND original.confrelid <> c.oid
      FROM /* unscoped */ pg_catalog.pg_constraint original WHERE original.oid = k.conparentid) END)
