-- As `reached`: all that dropping the column a takes with it. `silently` is false from the first step
-- that needs CASCADE. A view stands in for its rule, and a generated column for its expression.
reached (classid, objid, objsubid, deptype, silently, view) AS (
  SELECT 'pg_catalog.pg_class'::regclass::oid, a.attrelid, a.attnum::int, 'i'::"char", true, NULL::oid
  UNION
  SELECT next.classid, next.objid, next.objsubid, next.deptype, r.silently AND next.deptype <> 'n',
    CASE WHEN r.classid = 'pg_catalog.pg_class'::regclass AND r.objsubid = 0 AND next.deptype = 'n' THEN r.objid END
  FROM reached r
  CROSS JOIN LATERAL (
    SELECT CASE WHEN owner.objid IS NULL THEN d.classid ELSE 'pg_catalog.pg_class'::regclass::oid END,
      coalesce(owner.objid, d.objid), coalesce(owner.objsubid, d.objsubid), d.deptype
    FROM /* unscoped */ pg_catalog.pg_depend d
    LEFT JOIN LATERAL (
      SELECT w.ev_class, 0 FROM /* unscoped */ pg_catalog.pg_rewrite w
      WHERE d.classid = 'pg_catalog.pg_rewrite'::regclass AND w.oid = d.objid AND w.rulename = '_RETURN'
      UNION ALL
      SELECT e.adrelid, e.adnum FROM /* unscoped */ pg_catalog.pg_attrdef e
      WHERE d.classid = 'pg_catalog.pg_attrdef'::regclass AND e.oid = d.objid AND (
        SELECT g.attgenerated <> '' FROM /* unscoped */ pg_catalog.pg_attribute g WHERE g.attrelid = e.adrelid AND g.attnum = e.adnum)
      OFFSET 0) owner (objid, objsubid) ON true
    WHERE d.refclassid = r.classid AND d.refobjid = r.objid AND r.objsubid IN (0, d.refobjsubid)
    UNION ALL
    -- The same column in partitions and other children.
    SELECT r.classid, i.inhrelid, (
      SELECT child.attnum FROM /* unscoped */ pg_catalog.pg_attribute child
      WHERE child.attrelid = i.inhrelid AND NOT child.attislocal AND child.attinhcount = 1 AND child.attname = (
        SELECT own.attname FROM /* unscoped */ pg_catalog.pg_attribute own WHERE own.attrelid = r.objid AND own.attnum = r.objsubid)), 'P'
    FROM /* unscoped */ pg_catalog.pg_inherits i WHERE r.objsubid > 0 AND i.inhparent = r.objid
    OFFSET 0) next (classid, objid, objsubid, deptype)
  WHERE next.objsubid IS NOT NULL AND (next.classid, next.objid, next.objsubid) <> (r.classid, r.objid, r.objsubid))
