-- Everything that shows the columns listed in $1. Follows row-security-gaps.sql.
, named AS (
  SELECT c.oid AS relation, wanted.name::name AS attname
  FROM jsonb_to_recordset($1::text::jsonb) wanted(schema text, relation text, name text)
  JOIN pg_catalog.pg_namespace n ON n.nspname = wanted.schema
  JOIN pg_catalog.pg_class c ON c.relnamespace = n.oid AND c.relname = wanted.relation
),

stored AS (
  SELECT a.attrelid, a.attnum, a.attname
  FROM (
    TABLE named
    UNION SELECT descendant, attname FROM named JOIN lineage ON ancestor = relation
  ) s JOIN pg_catalog.pg_attribute a ON a.attrelid = s.relation AND a.attname = s.attname
),

-- A generated column depends on its sources itself before 15, and through its default from then.
derived AS (
  SELECT attrelid, attname FROM stored
  UNION
  SELECT a.attrelid, a.attname
  FROM stored s
  JOIN pg_catalog.pg_depend d ON d.refclassid = 'pg_catalog.pg_class'::regclass
    AND d.refobjid = s.attrelid AND d.refobjsubid = s.attnum
  JOIN pg_catalog.pg_attrdef e ON e.adrelid = s.attrelid
    AND (d.classid, d.objid, d.objsubid)
      IN ((e.tableoid, e.oid, 0), (d.refclassid, e.adrelid, e.adnum))
  JOIN pg_catalog.pg_attribute a ON a.attrelid = e.adrelid AND a.attnum = e.adnum
  WHERE a.attgenerated <> ''
),

-- A parent's query returns its children's rows.
denied AS (
  SELECT a.attrelid, a.attnum, a.attname
  FROM (
    TABLE derived
    UNION SELECT ancestor, attname FROM derived JOIN lineage ON descendant = attrelid
  ) d JOIN pg_catalog.pg_attribute a USING (attrelid, attname)
),

-- What each user's view calls and reads. pg_depend leaves out what is built in, and the function
-- behind an operator.
mention(view, stored, is_relation, id) AS (
  SELECT DISTINCT v.oid, v.relkind = 'm', found[1] = 'relid', found[2]::oid
  FROM pg_catalog.pg_rewrite r JOIN pg_catalog.pg_class v ON v.oid = r.ev_class,
    regexp_matches(r.ev_action::text, ':(relid|funcid|opfuncid|aggfnoid|winfnoid) ([0-9]+)', 'g') found
  WHERE r.ev_type = '1' AND v.oid >= 16384
),

-- pg_depend names the columns that a view uses, but not a use of the whole row, which only the
-- stored query shows. Nor does it say what a function or pg_stats reads: in a plain view those go
-- by the caller's rights, but a materialized view keeps what its owner saw.
view_shows(view, shows) AS (
  SELECT u.view, true
  FROM denied JOIN view_use u ON u.relation = denied.attrelid
  JOIN pg_catalog.pg_rewrite r ON r.oid = u.rewrite
  WHERE u.attnum = denied.attnum OR r.ev_action::text LIKE '%:varattno 0 %'
  UNION
  SELECT view, stored FROM mention JOIN pg_catalog.pg_proc p ON p.oid = id AND NOT is_relation
  WHERE CASE WHEN p.oid >= 16384 THEN p.probin IS NULL OR p.provolatile <> 'i'
    ELSE p.proname ~ '_to_xml|^ts_(stat|rewrite)$' END
  UNION
  SELECT view, stored OR c.relkind = 'r'
  FROM mention JOIN pg_catalog.pg_class c ON c.oid = id AND is_relation
  WHERE c.oid < 16384 AND c.relname ~ '^pg_(stats|statistic$|statistic_ext_data$)'
  UNION
  SELECT v.oid, s.shows OR v.relkind = 'm'
  FROM view_shows s JOIN view_use u ON u.relation = s.view
  JOIN pg_catalog.pg_class v ON v.oid = u.view
),

-- Where a view whose own column is denied takes its rows from.
view_source(view, source) AS (
  SELECT u.view, u.relation FROM named JOIN view_use u ON u.view = named.relation
  UNION
  SELECT s.view, u.relation FROM view_source s JOIN view_use u ON u.view = s.source
)

-- A relation with no columns listed is withheld whole.
SELECT coalesce(json_agg(json_build_object(
  'relation', (SELECT spelled FROM relation_name WHERE oid = relation),
  'columns', columns,
  'sources', ARRAY(
    SELECT (SELECT spelled FROM relation_name WHERE oid = source)
    FROM view_source WHERE view = relation AND columns <> '{}'),
  'openToPublic', EXISTS (
    SELECT FROM pg_catalog.pg_attribute a
    WHERE a.attrelid = relation AND a.attnum > 0 AND (columns = '{}' OR a.attname = ANY (columns))
      AND has_column_privilege('public', relation, a.attnum, 'SELECT')))
  ORDER BY relation), '[]')
FROM (
  SELECT DISTINCT view, '{}'::name[] FROM view_shows WHERE shows
  UNION ALL
  SELECT attrelid, array_agg(attname ORDER BY attnum) FROM denied
  WHERE attrelid NOT IN (SELECT view FROM view_shows WHERE shows)
  GROUP BY attrelid
) exposure(relation, columns)
