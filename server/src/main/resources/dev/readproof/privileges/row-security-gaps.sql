-- Inheritance and partitioning, at any depth.
lineage(ancestor, descendant) AS (
  SELECT inhparent, inhrelid FROM pg_catalog.pg_inherits
  UNION
  SELECT i.inhparent, l.descendant
  FROM lineage l JOIN pg_catalog.pg_inherits i ON i.inhrelid = l.ancestor
),

-- The policies that decide what a SELECT sees. A login that is yet to be made has PUBLIC's.
read_policy AS NOT MATERIALIZED (
  SELECT polrelid, polname, polpermissive, polroles, polqual,
    polroles && coalesce((SELECT roles FROM holders), '{0}') AS for_login
  FROM pg_catalog.pg_policy WHERE polcmd IN ('r', '*') AND polqual IS NOT NULL
),

-- Relations that show rows of a table with row-level security, and whether they skip the policies
-- that the login is under. Only the policies of the table named in a query apply, not its parent's
-- or its children's. A view applies its owner's, and a materialized view did so long ago.
shows_rows(relation, protected, unfiltered) AS (
  SELECT oid, oid, false FROM pg_catalog.pg_class WHERE relrowsecurity
  UNION
  SELECT open.oid, protected.oid, true
  FROM lineage, LATERAL (VALUES (ancestor, descendant), (descendant, ancestor)) pair(one, other)
  JOIN pg_catalog.pg_class protected ON protected.oid = pair.one AND protected.relrowsecurity
  JOIN pg_catalog.pg_class open ON open.oid = pair.other AND NOT open.relrowsecurity
  UNION
  SELECT view, 0::oid, true FROM untraceable
  WHERE EXISTS (SELECT FROM pg_catalog.pg_class WHERE relrowsecurity)
  UNION
  SELECT v.oid, s.protected, CASE
      WHEN v.stored THEN true
      WHEN v.by_caller THEN false
      WHEN s.relation <> s.protected THEN s.unfiltered
      ELSE (
        SELECT owner.rolsuper OR owner.rolbypassrls
          OR (NOT t.relforcerowsecurity AND pg_has_role(owner.oid, t.relowner, 'USAGE'))
        FROM pg_catalog.pg_roles owner, pg_catalog.pg_class t
        WHERE owner.oid = v.relowner AND t.oid = s.protected
      ) OR EXISTS (
        SELECT FROM read_policy p, LATERAL (SELECT EXISTS (
          SELECT FROM unnest(p.polroles) role
          WHERE CASE role WHEN 0 THEN true ELSE pg_has_role(v.relowner, role, 'USAGE') END)
        ) applies(for_owner)
        WHERE p.polrelid = s.protected
        -- Two policies with the same condition differ only in where its words stood.
        GROUP BY polpermissive, regexp_replace(polqual::text, ':(location|stmt_l[a-z]+) -?[0-9]+', '', 'g')
        HAVING CASE WHEN polpermissive THEN bool_or(for_owner) > bool_or(for_login)
          ELSE bool_or(for_owner) < bool_or(for_login) END)
    END
  FROM shows_rows s, LATERAL (SELECT DISTINCT view FROM view_use WHERE relation = s.relation) u
  JOIN any_view v ON v.oid = u.view
),

-- As one object, by relation: a look-up that stays quick whatever the planner guesses.
row_security_gaps AS MATERIALIZED (
  SELECT jsonb_object_agg(relation::text, coalesce(
      (SELECT 'shows rows of ' || spelled || ' without its policies'
        FROM relation_name WHERE oid = protected),
      'may show rows of any table without its policies, through a function or the statistics')
    ORDER BY protected <> 0, protected DESC) AS reasons
  FROM shows_rows WHERE unfiltered
)
