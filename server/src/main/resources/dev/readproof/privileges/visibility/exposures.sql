-- Everything that shows what the login must not see, whether or not it has been granted. $2 has
-- "withheld" and "revealed" columns, "tenantGaps", and "open" as in policy-rights.sql. If $3 is true,
-- credentials and gaps in row-level security count too.
, terms AS MATERIALIZED (SELECT $2::text::jsonb AS given, $3::text::boolean AS cautious),

listed AS MATERIALIZED (
  SELECT list, a.attrelid, a.attnum, a.attname
  FROM unnest('{withheld,revealed}'::text[]) list,
    jsonb_to_recordset((SELECT given FROM terms) -> list) c(schema name, relation name, name name),
    LATERAL (
      SELECT a.* FROM relation_name r JOIN pg_catalog.pg_attribute a ON a.attrelid = r.oid
      WHERE (r.nspname, r.relname, a.attname) = (c.schema, c.relation, c.name) OFFSET 0) a
),

-- A column's values are also in its children's columns, in columns generated from it, and in
-- foreign keys to it. A generated column depends on its sources itself before 15, and through its
-- default from then.
held(rule, relation, attnum, origin) AS (
  SELECT rule, attrelid, attnum,
    (SELECT spelled FROM relation_name WHERE oid = attrelid) || '.' || quote_ident(attname)
  FROM (
    SELECT 'withheld-column', attrelid, attnum, attname FROM listed WHERE list = 'withheld'
    UNION ALL (
      SELECT 'personal-data', attrelid, attnum, attname FROM telling_column t
      WHERE (SELECT cautious FROM terms) AND is_credential AND NOT EXISTS (
        SELECT FROM pg_catalog.pg_inherits i
        JOIN pg_catalog.pg_attribute a ON a.attrelid = i.inhparent AND a.attname = t.attname
        WHERE i.inhrelid = t.attrelid OFFSET 0)
      EXCEPT
      SELECT 'personal-data', attrelid, attnum, attname FROM listed)
  ) named(rule, attrelid, attnum, attname)
  UNION
  SELECT h.rule, copy.attrelid, copy.attnum, h.origin
  FROM held h, LATERAL (
    SELECT child.attrelid, child.attnum
    FROM pg_catalog.pg_attribute a
    JOIN pg_catalog.pg_inherits i ON i.inhparent = a.attrelid
    JOIN pg_catalog.pg_attribute child ON child.attrelid = i.inhrelid AND child.attname = a.attname
    WHERE a.attrelid = h.relation AND a.attnum = h.attnum
    UNION ALL
    SELECT next.* FROM pg_catalog.pg_depend d, LATERAL (
      SELECT a.attrelid, a.attnum
      FROM pg_catalog.pg_attrdef e
      JOIN pg_catalog.pg_attribute a ON a.attrelid = e.adrelid AND a.attnum = e.adnum
      WHERE e.adrelid = h.relation AND a.attgenerated <> ''
        AND (d.classid, d.objid, d.objsubid)
          IN ((e.tableoid, e.oid, 0), (d.refclassid, e.adrelid, e.adnum))
      UNION ALL
      SELECT conrelid, conkey[array_position(confkey, h.attnum)] FROM pg_catalog.pg_constraint k
      WHERE k.tableoid = d.classid AND k.oid = d.objid
        AND k.confrelid = h.relation AND h.attnum = ANY (confkey)
    ) next
    WHERE d.refclassid = 'pg_catalog.pg_class'::regclass
      AND d.refobjid = h.relation AND d.refobjsubid = h.attnum
  ) copy
),

-- A parent's query returns its children's rows. An attnum of 0 stands for the whole relation.
closed(rule, relation, attnum, origin) AS (
  TABLE held
  UNION
  SELECT 'tenant-gap', gap::oid, 0::smallint, (SELECT spelled FROM relation_name WHERE oid = gap::oid)
  FROM jsonb_array_elements_text((SELECT given FROM terms) -> 'tenantGaps') gap
  UNION
  SELECT c.rule, parent.attrelid, parent.attnum, c.origin
  FROM closed c, LATERAL (
    SELECT parent.attrelid, parent.attnum
    FROM pg_catalog.pg_attribute a
    JOIN pg_catalog.pg_inherits i ON i.inhrelid = a.attrelid
    JOIN pg_catalog.pg_attribute parent ON parent.attrelid = i.inhparent AND parent.attname = a.attname
    WHERE a.attrelid = c.relation AND a.attnum = c.attnum OFFSET 0) parent
),

-- Relations that only "schema.*" opens. They must not lead out of the policy, unless the schema has
-- no tables and so exists to publish views.
swept_in AS MATERIALIZED (
  SELECT coalesce(jsonb_object_agg(c.oid::text, true), '{}') AS relations
  FROM pg_catalog.pg_namespace n JOIN pg_catalog.pg_class c ON c.relnamespace = n.oid
  WHERE (SELECT given FROM terms) #> ARRAY['open', 'schemas', n.nspname::text] IS NOT NULL
    AND (SELECT given FROM terms) #> ARRAY['open', 'relations', n.nspname::text, c.relname::text] IS NULL
    AND (c.relispartition OR c.relkind IN ('v', 'm'))
    AND n.oid = ANY (ARRAY(SELECT DISTINCT relnamespace FROM pg_catalog.pg_class WHERE relkind IN ('r', 'p')))
),

-- pg_depend names the columns that a view uses, but not a use of the whole row, which only the
-- stored query shows. A view that goes by the caller's rights shows nothing, until a materialized
-- view stores its rows.
view_shows(rule, view, origin, shows) AS (
  SELECT rule, v.oid, origin, NOT v.by_caller
  FROM closed c, LATERAL (
    SELECT DISTINCT u.view FROM view_use u JOIN pg_catalog.pg_rewrite r ON r.oid = u.rewrite
    WHERE u.relation = c.relation
      AND (c.attnum IN (0, u.attnum) OR r.ev_action::text LIKE '%:varattno 0 %')) u
  JOIN any_view v ON v.oid = u.view
  UNION
  SELECT rule, view, '', true FROM (SELECT DISTINCT rule FROM closed) rules,
    LATERAL (SELECT view FROM untraceable WHERE rule IS NOT NULL OFFSET 0) views
  UNION
  SELECT 'beyond-policy', swept.oid, source.spelled, NOT coalesce(v.by_caller, false)
  FROM (SELECT jsonb_object_keys(relations)::oid FROM swept_in) swept(oid)
  LEFT JOIN any_view v ON v.oid = swept.oid, LATERAL (
    SELECT relation FROM view_use WHERE view = swept.oid
    UNION SELECT inhparent FROM pg_catalog.pg_inherits WHERE inhrelid = swept.oid) used(oid),
  LATERAL (SELECT * FROM relation_name r WHERE r.oid = used.oid AND r.oid >= 16384 OFFSET 0) source
  WHERE (SELECT given FROM terms) #> ARRAY['open', 'schemas', nspname::text] IS NULL
    AND (SELECT given FROM terms) #> ARRAY['open', 'relations', nspname::text, source.relname::text] IS NULL
  UNION
  SELECT s.rule, v.oid, s.origin, v.stored OR (s.shows AND NOT v.by_caller)
  FROM view_shows s, LATERAL (SELECT DISTINCT view FROM view_use WHERE relation = s.view) u
  JOIN any_view v ON v.oid = u.view
  WHERE s.rule <> 'beyond-policy' OR (SELECT relations FROM swept_in) ? v.oid::text
),

-- Where a view whose own column is withheld takes its rows from.
view_source(view, source) AS (
  SELECT u.view, u.relation FROM listed, LATERAL (SELECT * FROM view_use WHERE view = attrelid OFFSET 0) u
  WHERE list = 'withheld'
  UNION
  SELECT s.view, u.relation
  FROM view_source s, LATERAL (SELECT relation FROM view_use WHERE view = s.source OFFSET 0) u
),

exposure(rule, relation, attnums, origins) AS (
  SELECT rule, relation, array_agg(DISTINCT attnum) FILTER (WHERE attnum > 0),
    array_agg(DISTINCT origin COLLATE "C" ORDER BY origin COLLATE "C")
  FROM (
    TABLE closed
    UNION ALL SELECT rule, view, 0::smallint, origin FROM view_shows WHERE shows
    UNION ALL SELECT 'row-security-gap', key::oid, 0::smallint, value
      FROM jsonb_each_text((SELECT reasons FROM row_security_gaps WHERE (SELECT cautious FROM terms)))
  ) found
  GROUP BY rule, relation, attnum = 0
)

SELECT coalesce(json_agg(json_build_object(
  'rule', rule, 'oid', relation::bigint, 'spelled', name.spelled,
  'relation', json_build_object('schema', name.nspname, 'name', name.relname),
  'columns', coalesce(columns.closed, '{}'), 'others', coalesce(columns.others, '[]'), 'origins', origins,
  'sources', CASE WHEN attnums IS NULL OR rule <> 'withheld-column' THEN '{}' ELSE ARRAY(
    SELECT json_build_object('schema', r.nspname, 'name', r.relname)
    FROM jsonb_array_elements_text(
      (SELECT jsonb_object_agg(view::text, sources) FROM (
        SELECT view, jsonb_agg(source) AS sources FROM view_source GROUP BY view) s) -> relation::text) source
    JOIN relation_name r ON r.oid = source::oid) END)
  ORDER BY name.nspname, name.relname, rule), '[]')
FROM exposure, LATERAL (SELECT * FROM relation_name WHERE oid = relation OFFSET 0) name,
  LATERAL (
    SELECT array_agg(attname ORDER BY attnum) FILTER (WHERE attnum = ANY (attnums)),
      json_agg(json_build_object('name', attname, 'spelled', quote_ident(attname)) ORDER BY attnum)
        FILTER (WHERE attnum <> ALL (attnums))
    FROM pg_catalog.pg_attribute
    WHERE attnums IS NOT NULL AND attrelid = relation AND attnum > 0 AND NOT attisdropped
  ) columns(closed, others)
