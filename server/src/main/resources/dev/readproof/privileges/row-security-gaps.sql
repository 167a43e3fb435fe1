-- Inheritance and partitioning, at any depth.
lineage(ancestor, descendant) AS (
  SELECT inhparent, inhrelid FROM pg_catalog.pg_inherits
  UNION
  SELECT i.inhparent, l.descendant
  FROM lineage l JOIN pg_catalog.pg_inherits i ON i.inhrelid = l.ancestor
),

-- Which views read which relations and columns.
view_use AS NOT MATERIALIZED (
  SELECT r.ev_class AS view, r.oid AS rewrite, d.refobjid AS relation, d.refobjsubid AS attnum
  FROM pg_catalog.pg_depend d JOIN pg_catalog.pg_rewrite r ON r.oid = d.objid
  WHERE d.classid = 'pg_catalog.pg_rewrite'::regclass
    AND d.refclassid = 'pg_catalog.pg_class'::regclass
    AND r.ev_type = '1' AND r.ev_class <> d.refobjid
),

-- Relations that show rows of a table with row-level security, and whether they skip its
-- policies. Only the policies of the table named in a query apply, not its parent's or its
-- children's. A view applies them as its owner, and a materialized view did so long ago.
shows_rows(relation, protected, unfiltered) AS (
  SELECT oid, oid, false FROM pg_catalog.pg_class WHERE relrowsecurity
  UNION
  SELECT open.oid, protected.oid, true
  FROM lineage, LATERAL (VALUES (ancestor, descendant), (descendant, ancestor)) pair(one, other)
  JOIN pg_catalog.pg_class protected ON protected.oid = pair.one AND protected.relrowsecurity
  JOIN pg_catalog.pg_class open ON open.oid = pair.other AND NOT open.relrowsecurity
  UNION
  SELECT v.oid, s.protected, CASE
      WHEN v.relkind = 'm' THEN true
      WHEN (SELECT option_value::boolean FROM pg_options_to_table(v.reloptions)
        WHERE option_name = 'security_invoker') THEN false
      WHEN s.relation <> s.protected THEN s.unfiltered
      ELSE (
        SELECT owner.rolsuper OR owner.rolbypassrls
          OR (NOT t.relforcerowsecurity AND pg_has_role(owner.oid, t.relowner, 'USAGE'))
        FROM pg_catalog.pg_roles owner, pg_catalog.pg_class t
        WHERE owner.oid = v.relowner AND t.oid = s.protected)
    END
  FROM shows_rows s, LATERAL (SELECT DISTINCT view FROM view_use WHERE relation = s.relation) u
  JOIN pg_catalog.pg_class v ON v.oid = u.view
),

-- Names as of the query's snapshot, which hold even for a relation that is dropped meanwhile.
relation_name AS NOT MATERIALIZED (
  SELECT c.oid, format('%I.%I', n.nspname, c.relname) AS spelled
  FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
),

-- As one object, by relation: a look-up that stays quick whatever the planner guesses.
row_security_gaps AS MATERIALIZED (
  SELECT jsonb_object_agg(relation::text,
    (SELECT spelled FROM relation_name WHERE oid = protected)
    ORDER BY protected DESC) AS protected
  FROM shows_rows WHERE unfiltered
)
