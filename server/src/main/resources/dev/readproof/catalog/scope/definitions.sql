-- What is defined on a table, under a scope. It is hidden when it depends on something outside.

-- Every dependency that leaves the scope, but for those on types. Objects that initdb made are inside.
scope_leaving_untyped AS NOT MATERIALIZED (
  SELECT d.*, CASE
    WHEN d.deptype NOT IN ('n', 'a', 'i') THEN false
    WHEN d.refclassid = 'pg_catalog.pg_namespace'::regclass
      THEN d.refobjid <> 'pg_catalog'::regnamespace AND NOT scope.shown ? d.refobjid::regnamespace::text
    WHEN d.refobjid < 16384 OR d.refclassid = 'pg_catalog.pg_type'::regclass THEN false
    WHEN d.refclassid = 'pg_catalog.pg_class'::regclass THEN NOT EXISTS (
      SELECT FROM pg_catalog.pg_class c WHERE c.oid = d.refobjid AND CASE
        -- A key also depends on the columns of its index, and never prints the index.
        WHEN c.relkind IN ('i', 'I') THEN d.classid = 'pg_catalog.pg_constraint'::regclass
        WHEN c.relkind = 'S' THEN EXISTS (SELECT FROM scope_sequences s WHERE s.oid = c.oid OFFSET 0)
        WHEN c.relkind = 'c' THEN scope.shown ? c.relnamespace::regnamespace::text
        ELSE
          -- include open-relation
          AND (d.refobjsubid <= 0 OR EXISTS (
            SELECT FROM pg_catalog.pg_attribute a WHERE a.attrelid = c.oid AND a.attnum = d.refobjsubid AND
              -- include open-column
            OFFSET 0))
        END
      OFFSET 0)
    WHEN d.refclassid = 'pg_catalog.pg_proc'::regclass THEN NOT EXISTS (
      SELECT FROM pg_catalog.pg_proc p WHERE p.oid = d.refobjid AND
        -- include open-routine
      OFFSET 0)
    -- An operator, a collation or the like.
    ELSE NOT scope.shown ? nullif((pg_identify_object(d.refclassid, d.refobjid, 0)).schema, 'pg_catalog')
    END AS leaves
  FROM pg_catalog.pg_depend d);

scope_leaving AS NOT MATERIALIZED (
  SELECT d.* FROM scope_leaving_untyped d
  WHERE CASE WHEN d.refclassid = 'pg_catalog.pg_type'::regclass
    THEN NOT (d.refobjid < 16384 OR d.refobjid IN (TABLE scope_types) OR d.refobjid IN (TABLE scope_row_types))
    ELSE d.leaves END);

-- The index of a key leaves its columns to the constraint, and an exclusion constraint its expressions to the index.
pg_index AS NOT MATERIALIZED (
  SELECT i.* FROM pg_catalog.pg_index i
  WHERE i.indrelid >= 16384 AND NOT EXISTS (
    SELECT FROM (
      SELECT 'pg_catalog.pg_class'::regclass::oid, i.indexrelid
      UNION ALL
      SELECT k.tableoid, k.oid FROM pg_catalog.pg_constraint k
      WHERE k.conrelid = i.indrelid AND k.conindid = i.indexrelid AND k.contype IN ('p', 'u', 'x')) o (classid, objid)
    CROSS JOIN LATERAL (SELECT FROM scope_leaving l WHERE l.classid = o.classid AND l.objid = o.objid OFFSET 0) l
    OFFSET 0)
    AND EXISTS (SELECT FROM scope_tables c WHERE c.oid = i.indrelid OFFSET 0));

-- A check or a foreign key that is inherited keeps its name, which is mostly made from the parent's.
pg_constraint AS NOT MATERIALIZED (
  SELECT k.* FROM pg_catalog.pg_constraint k
  WHERE k.oid >= 16384
    AND (k.conislocal OR k.contype IN ('p', 'u', 'x') OR k.conrelid NOT IN (TABLE scope_heirs_of_hidden))
    AND NOT EXISTS (
      SELECT FROM (
        VALUES (k.tableoid, k.oid), ('pg_catalog.pg_class'::regclass, CASE WHEN k.contype = 'x' THEN k.conindid END)) o (classid, objid)
      CROSS JOIN LATERAL (SELECT FROM scope_leaving l WHERE l.classid = o.classid AND l.objid = o.objid OFFSET 0) l
      OFFSET 0));

scope_heirs_of_hidden (relid) AS MATERIALIZED (
  SELECT i.inhrelid FROM pg_catalog.pg_inherits i
  WHERE NOT EXISTS (SELECT FROM scope_tables c WHERE c.oid = i.inhparent OFFSET 0)
  UNION
  SELECT unnest(ARRAY(SELECT i.inhrelid FROM pg_catalog.pg_inherits i WHERE i.inhparent = above.relid))
  FROM scope_heirs_of_hidden above);

-- Before 15, what a generated column uses is recorded for the column.
pg_attrdef AS NOT MATERIALIZED (
  SELECT e.* FROM pg_catalog.pg_attrdef e
  WHERE NOT EXISTS (
    SELECT FROM (VALUES (e.tableoid, e.oid, 0), ('pg_catalog.pg_class'::regclass, e.adrelid, e.adnum)) o (classid, objid, objsubid)
    CROSS JOIN LATERAL (
      SELECT FROM scope_leaving l WHERE l.classid = o.classid AND l.objid = o.objid AND l.objsubid = o.objsubid OFFSET 0) l
    OFFSET 0));

pg_trigger AS NOT MATERIALIZED (
  SELECT t.* FROM pg_catalog.pg_trigger t
  CROSS JOIN LATERAL (SELECT replace(encode(t.tgargs, 'escape'), '\000', ' ') AS text) written
  WHERE CASE
    WHEN NOT EXISTS (SELECT FROM scope_tables c WHERE c.oid = t.tgrelid OFFSET 0) THEN false
    WHEN EXISTS (SELECT FROM scope_leaving l WHERE l.classid = t.tableoid AND l.objid = t.oid OFFSET 0) THEN false
    WHEN t.tgisinternal AND t.tgconstraint <> 0 THEN false
    -- A byte beyond ASCII is escaped here, and so could spell any name.
    ELSE t.tgnargs = 0 OR strpos(written.text, '\') = 0 AND NOT
      -- include names-outside
    END);

pg_rewrite AS NOT MATERIALIZED (
  SELECT w.* FROM pg_catalog.pg_rewrite w
  CROSS JOIN LATERAL (SELECT w.tableoid AS classid, w.oid AS objid, pg_get_ruledef(w.oid) AS text) printed
  WHERE CASE
    WHEN w.oid < 16384 OR EXISTS (SELECT FROM scope_leaving l WHERE l.classid = w.tableoid AND l.objid = w.oid OFFSET 0) THEN false
    ELSE NOT
      -- include names-closed-column
    END);

pg_get_viewdef (scope_argument, scope_result) AS NOT MATERIALIZED (
  SELECT c.oid, CASE
    WHEN EXISTS (SELECT FROM pg_rewrite w WHERE w.ev_class = c.oid AND w.rulename = '_RETURN' OFFSET 0)
    THEN pg_catalog.pg_get_viewdef(c.oid, true) ELSE (TABLE scope_withheld) END
  FROM scope_tables c);

-- A policy decides which rows are seen, so one that names something outside stays, without its name and its text.
pg_policy AS NOT MATERIALIZED (
  SELECT p.oid, p.polrelid, p.polcmd, p.polpermissive, p.polroles,
    CASE WHEN judged.leaves THEN ('withheld_' || p.oid)::name ELSE p.polname END AS polname,
    CASE WHEN NOT spelled.leaves THEN p.polqual END AS polqual,
    CASE WHEN NOT spelled.leaves THEN p.polwithcheck END AS polwithcheck,
    p.polqual IS NOT NULL AS has_using, p.polwithcheck IS NOT NULL AS has_check, judged.leaves
  FROM pg_catalog.pg_policy p
  CROSS JOIN LATERAL (SELECT p.tableoid AS classid, p.oid AS objid,
    concat_ws(' ', pg_get_expr(p.polqual, p.polrelid), pg_get_expr(p.polwithcheck, p.polrelid)) AS text) printed
  CROSS JOIN LATERAL (
    SELECT EXISTS (SELECT FROM scope_leaving l WHERE l.classid = p.tableoid AND l.objid = p.oid OFFSET 0) AS leaves) judged
  CROSS JOIN LATERAL (SELECT judged.leaves OR
    -- include names-closed-column
    AS leaves) spelled
  WHERE EXISTS (SELECT FROM scope_tables c WHERE c.oid = p.polrelid OFFSET 0));

pg_statistic_ext AS NOT MATERIALIZED (
  SELECT s.* FROM pg_catalog.pg_statistic_ext s
  WHERE NOT EXISTS (SELECT FROM scope_leaving l WHERE l.classid = s.tableoid AND l.objid = s.oid OFFSET 0));

scope_hidden_checks AS NOT MATERIALIZED (
  SELECT k.conrelid, k.conkey FROM pg_catalog.pg_constraint k
  WHERE k.contype = 'c' AND NOT EXISTS (SELECT FROM pg_constraint shown WHERE shown.oid = k.oid OFFSET 0));
