-- Types, and the other objects that only a schema holds, under a scope. Each set is made when a row first needs it.

-- The types that are neither a table's nor an array of another.
scope_own_types AS MATERIALIZED (
  SELECT t.oid, t.typarray, t.typrelid, t.typtype, t.typnamespace::regnamespace::text AS schema
  FROM pg_catalog.pg_type t
  WHERE t.oid >= 16384 AND t.typarray <> 0
    AND (t.typrelid = 0 OR t.typrelid IN (SELECT c.oid FROM pg_catalog.pg_class c WHERE c.relkind = 'c')));

-- What a domain, a composite type or a range is made of. A base type's functions are never printed.
scope_type_parts AS MATERIALIZED (
  SELECT t.oid, t.typarray, d.leaves, CASE WHEN d.refclassid = 'pg_catalog.pg_type'::regclass THEN d.refobjid END AS part
  FROM scope_own_types t
  CROSS JOIN LATERAL (
    SELECT 'pg_catalog.pg_type'::regclass::oid, t.oid
    UNION ALL
    SELECT 'pg_catalog.pg_class'::regclass, t.typrelid WHERE t.typrelid <> 0
    UNION ALL
    SELECT k.tableoid, k.oid FROM pg_catalog.pg_constraint k WHERE k.conrelid = 0 AND k.contypid = t.oid
    OFFSET 0) o (classid, objid)
  CROSS JOIN LATERAL (SELECT d.* FROM scope_leaving_untyped d WHERE d.classid = o.classid AND d.objid = o.objid OFFSET 0) d
  WHERE t.typtype NOT IN ('b', 'e'));

-- A type is shown if an open column or routine uses it, or if its schema is open and no column does: the labels
-- of an enum say much about a withheld column. It is hidden again if any part of it is outside.
scope_types AS MATERIALIZED (
  WITH RECURSIVE wanted (oid) AS (
    SELECT t.oid FROM scope_own_types t
    WHERE CASE
      WHEN NOT scope.shown ? t.schema THEN false
      WHEN EXISTS (
        SELECT FROM pg_catalog.pg_depend d
        WHERE d.refclassid = 'pg_catalog.pg_type'::regclass AND d.refobjid IN (t.oid, t.typarray) AND CASE d.classid
          WHEN 'pg_catalog.pg_class'::regclass
            THEN EXISTS (SELECT FROM scope_columns a WHERE a.attrelid = d.objid AND a.attnum = d.objsubid OFFSET 0)
          WHEN 'pg_catalog.pg_proc'::regclass THEN EXISTS (
            SELECT FROM pg_catalog.pg_proc p WHERE p.oid = d.objid AND
              -- include open-routine
            OFFSET 0) END
        OFFSET 0) THEN true
      ELSE scope.whole ? t.schema AND t.typtype <> 'm' AND NOT EXISTS (
        SELECT FROM pg_catalog.pg_depend d
        WHERE d.refclassid = 'pg_catalog.pg_type'::regclass AND d.refobjid IN (t.oid, t.typarray) AND d.deptype = 'n'
          AND d.classid IN ('pg_catalog.pg_class'::regclass, 'pg_catalog.pg_type'::regclass) OFFSET 0) END
    UNION
    SELECT p.part FROM wanted w JOIN scope_type_parts p ON w.oid IN (p.oid, p.typarray)
  ), spoiled (oid) AS (
    SELECT unnest(ARRAY[t.oid, t.typarray]) FROM scope_own_types t
    WHERE NOT scope.shown ? t.schema OR t.oid IN (
      SELECT p.oid FROM scope_type_parts p
      WHERE p.leaves OR p.part >= 16384 AND p.part NOT IN (SELECT unnest(ARRAY[o.oid, o.typarray]) FROM scope_own_types o)
        AND p.part NOT IN (TABLE scope_row_types))
    UNION
    SELECT unnest(ARRAY[p.oid, p.typarray]) FROM spoiled s JOIN scope_type_parts p ON p.part = s.oid)
  SELECT unnest(ARRAY[t.oid, t.typarray]) FROM scope_own_types t
  WHERE (t.oid IN (TABLE wanted) OR t.typarray IN (TABLE wanted)) AND t.oid NOT IN (TABLE spoiled));

scope_row_types AS MATERIALIZED (
  SELECT unnest(ARRAY[t.oid, t.typarray]) FROM pg_catalog.pg_type t
  WHERE t.typrelid IN (SELECT c.oid FROM scope_tables c) IS TRUE);

pg_type AS NOT MATERIALIZED (
  SELECT t.* FROM pg_catalog.pg_type t
  WHERE t.oid < 16384 OR t.oid IN (TABLE scope_types) OR t.typtype IN ('b', 'c') AND t.oid IN (TABLE scope_row_types));

pg_enum AS NOT MATERIALIZED (
  SELECT e.* FROM pg_catalog.pg_enum e WHERE e.enumtypid IN (TABLE scope_types) IS TRUE);

pg_collation AS NOT MATERIALIZED (
  SELECT l.* FROM pg_catalog.pg_collation l WHERE l.oid < 16384 OR scope.shown ? l.collnamespace::regnamespace::text);

pg_opclass AS NOT MATERIALIZED (
  SELECT o.* FROM pg_catalog.pg_opclass o WHERE o.oid < 16384 OR scope.shown ? o.opcnamespace::regnamespace::text);

pg_extension AS NOT MATERIALIZED (
  SELECT e.oid, e.extname, e.extowner, e.extnamespace, e.extversion FROM pg_catalog.pg_extension e
  WHERE e.oid < 16384 OR scope.whole ? e.extnamespace::regnamespace::text);
