-- Which views read which relations and columns.
view_use AS NOT MATERIALIZED (
  SELECT r.ev_class AS view, r.oid AS rewrite, d.refobjid AS relation, d.refobjsubid AS attnum
  FROM pg_catalog.pg_depend d JOIN pg_catalog.pg_rewrite r ON r.oid = d.objid
  WHERE d.classid = 'pg_catalog.pg_rewrite'::regclass
    AND d.refclassid = 'pg_catalog.pg_class'::regclass
    AND r.ev_type = '1' AND r.ev_class <> d.refobjid
),

-- A view reads with its owner's rights, unless it is a security_invoker view.
any_view AS NOT MATERIALIZED (
  SELECT oid, relnamespace, relname, relowner, relkind = 'm' AS stored,
    coalesce((SELECT option_value::boolean FROM pg_options_to_table(reloptions)
      WHERE option_name = 'security_invoker'), false) AS by_caller
  FROM pg_catalog.pg_class WHERE relkind IN ('v', 'm')
),

-- Each materialized view, with the plain views that fill it.
filled_by(stored, view) AS (
  SELECT oid, oid FROM pg_catalog.pg_class WHERE relkind = 'm'
  UNION
  SELECT f.stored, v.oid
  FROM filled_by f, LATERAL (SELECT DISTINCT relation FROM view_use WHERE view = f.view) u
  JOIN pg_catalog.pg_class v ON v.oid = u.relation AND v.relkind = 'v'
),

-- Views that may show anything. The catalog does not say what a function or pg_stats reads. In a
-- plain view those go by the caller's rights, but a materialized view keeps what its owner saw.
-- The stored query is searched, since pg_depend leaves out what is built in, and the function
-- behind an operator.
untraceable(view) AS (
  SELECT f.stored
  FROM filled_by f JOIN pg_catalog.pg_rewrite r ON r.ev_class = f.view AND r.ev_type = '1',
    LATERAL (
      SELECT DISTINCT found[1] = 'relid', found[2]::oid
      FROM regexp_matches(r.ev_action::text,
        ':(relid|funcid|opfuncid|aggfnoid|winfnoid) ([0-9]+)', 'g') found
    ) mention(is_relation, id)
  WHERE CASE
    WHEN is_relation THEN id < 16384 AND (
      SELECT relname ~ '^pg_(stats|statistic$|statistic_ext_data$)'
      FROM pg_catalog.pg_class WHERE oid = id)
    ELSE (
      SELECT CASE
        WHEN p.oid < 16384 THEN p.proname ~ '_to_xml|^ts_(stat|rewrite)$'
        ELSE p.provolatile <> 'i' OR p.probin IS NULL AND NOT EXISTS (
          SELECT FROM pg_catalog.pg_depend d
          WHERE d.classid = p.tableoid AND d.objid = p.oid AND d.deptype = 'e') END
      FROM pg_catalog.pg_proc p WHERE p.oid = id) END
  UNION
  -- These two are pg_statistic and pg_statistic_ext_data.
  SELECT ev_class FROM pg_catalog.pg_rewrite
  WHERE ev_class >= 16384 AND ev_type = '1' AND ev_action::text LIKE ANY ('{"%:relid 2619 %","%:relid 3429 %"}')
),

-- Names as of the query's snapshot, which hold even for a relation that is dropped meanwhile.
relation_name AS NOT MATERIALIZED (
  SELECT c.oid, n.nspname, c.relname, format('%I.%I', n.nspname, c.relname) AS spelled
  FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
)
