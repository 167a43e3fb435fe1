-- All that the role in $1 can read or run, in words that two databases with one schema share.
-- Printing a definition waits for its table's lock, so one that is locked now is left null.
, locked AS MATERIALIZED (
  SELECT coalesce(array_agg(relation), '{}') AS relations FROM pg_catalog.pg_locks
  WHERE mode = 'AccessExclusiveLock' AND relation IS NOT NULL
),

-- A built-in relation counts only where someone has granted more than PostgreSQL did.
shown AS MATERIALIZED (
  SELECT objid AS oid, bool_or(attname IS NULL) AS whole, array_agg(attname) AS attnames
  FROM readable r
  WHERE objid >= 16384 OR NOT EXISTS (
    SELECT FROM pg_catalog.pg_init_privs i, aclexplode(nullif(i.initprivs, '{}')) a
    WHERE i.objoid = r.objid AND i.classoid = r.classid AND a.grantee IN (0, r.holder)
      AND (i.objsubid = 0 OR r.attname IS NOT NULL)
    -- initdb keeps no record of what it grants in information_schema.
    UNION ALL
    SELECT FROM relation_name WHERE oid = r.objid AND nspname = 'information_schema')
  GROUP BY objid
),

shown_whole AS MATERIALIZED (
  SELECT coalesce(jsonb_object_agg(oid::text, whole), '{}') AS relations FROM shown
),

-- What lies beneath a readable view decides what that shows.
reached(oid) AS (
  SELECT oid FROM shown
  UNION
  SELECT u.relation FROM reached r, LATERAL (
    SELECT DISTINCT relation FROM view_use WHERE view = r.oid AND relation >= 16384) u
),

relation AS (
  SELECT c.oid, c.relkind, c.relrowsecurity, name.spelled, s.whole, s.attnames,
    EXISTS (
      SELECT FROM pg_catalog.pg_depend d
      WHERE d.classid = c.tableoid AND d.objid = c.oid AND d.deptype = 'e') OR c.oid < 16384 AS is_foreign_code
  FROM (
    SELECT oid, bool_or(whole) AS whole, min(attnames) AS attnames
    FROM (TABLE shown UNION ALL SELECT oid, NULL, NULL FROM reached) both_kinds GROUP BY oid) s,
    LATERAL (SELECT tableoid, * FROM pg_catalog.pg_class WHERE oid = s.oid OFFSET 0) c,
    LATERAL (SELECT spelled FROM relation_name WHERE oid = s.oid OFFSET 0) name
  WHERE (s.whole IS NOT NULL OR c.relrowsecurity OR c.relkind IN ('v', 'm'))
    -- Partitions come and go, and one shows nothing that a readable parent without policies hides.
    AND NOT (c.relispartition AND coalesce((
      SELECT (SELECT relations FROM shown_whole) -> root.oid::text = 'true' AND NOT root.relrowsecurity
      FROM pg_catalog.pg_class root WHERE root.oid = pg_partition_root(c.oid)), false))
)

SELECT json_build_object(
  'name', (SELECT oid::regrole FROM login),
  'attributes', ARRAY(
    SELECT DISTINCT privilege COLLATE "C" FROM own_right WHERE basis = 'attribute' ORDER BY 1),
  'memberships', ARRAY(
    SELECT role::regrole::text COLLATE "C" FROM reach WHERE role <> (SELECT oid FROM login) ORDER BY 1),
  'relations', ARRAY(
    SELECT json_strip_nulls(json_build_object(
      'name', r.spelled,
      'kind', CASE r.relkind WHEN 'v' THEN 'view' WHEN 'm' THEN 'materialized view'
        WHEN 'f' THEN 'foreign table' ELSE 'table' END,
      'columns', ARRAY(
        SELECT quote_ident(attname) COLLATE "C" FROM pg_catalog.pg_attribute
        WHERE attrelid = r.oid AND attnum > 0 AND NOT attisdropped
          AND (r.whole OR attname = ANY (r.attnames)) ORDER BY 1),
      'policies', CASE WHEN r.relrowsecurity THEN ARRAY(
        SELECT json_build_object('name', quote_ident(polname), 'permissive', polpermissive,
          'condition', CASE WHEN r.oid <> ALL ((SELECT relations FROM locked)::oid[])
            THEN pg_get_expr(polqual, polrelid) END)
        FROM read_policy WHERE polrelid = r.oid AND (for_login OR r.whole IS NULL)
        ORDER BY polname) END,
      'query', (
        SELECT json_build_object('asCaller', v.by_caller, 'reads', used.names,
          'hash', encode(sha256(convert_to(printed.text, 'UTF8')), 'hex'),
          -- From 16, a view of one table is printed without that table's name before each column.
          'portableHash', encode(sha256(convert_to(
            regexp_replace(printed.text, '(\w+|"[^"]*")[.](?!\d)|\s', '', 'g'), 'UTF8')), 'hex'))
        FROM any_view v, LATERAL (
          SELECT coalesce(array_agg(DISTINCT name ORDER BY name) FILTER (WHERE name IS NOT NULL), '{}'),
            array_agg(relation)
          FROM view_use u, LATERAL (
            SELECT (spelled || '.' || quote_ident(attname)) COLLATE "C"
            FROM relation_name n LEFT JOIN pg_catalog.pg_attribute a ON attrelid = n.oid AND a.attnum = u.attnum
            WHERE n.oid = u.relation) source(name)
          WHERE u.view = r.oid) used(names, oids),
          LATERAL (SELECT CASE WHEN NOT (used.oids || r.oid) && (SELECT relations FROM locked)
            THEN pg_get_viewdef(r.oid) END OFFSET 0) printed(text)
        WHERE v.oid = r.oid AND NOT r.is_foreign_code)))
    FROM relation r ORDER BY r.spelled COLLATE "C"),
  'functions', ARRAY(
    SELECT json_build_object('name', name, 'asOwner', prosecdef)
    FROM (
      SELECT DISTINCT (pg_identify_object(classid, objid, 0)).identity COLLATE "C" AS name, prosecdef
      FROM callable
      WHERE extension IS NULL AND prorettype NOT IN ('trigger'::regtype, 'event_trigger'::regtype)
        AND pg_function_is_visible(objid) IS NOT NULL
        -- PostgreSQL makes the constructors of a range type itself, and more of them from 14.
        AND lanname <> 'internal'
    ) f ORDER BY name),
  'extensions', ARRAY(
    SELECT DISTINCT extname::text COLLATE "C" FROM callable WHERE extension IS NOT NULL ORDER BY 1))
