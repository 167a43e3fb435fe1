-- The SearchHits for a search: the 500 likeliest of all objects that hold one of its words. The caller ranks them.
WITH
  -- include search
, schemas AS MATERIALIZED (
  SELECT n.oid FROM pg_catalog.pg_namespace n WHERE
    -- include user-schema
), relations AS MATERIALIZED (
  SELECT c.oid, c.relname FROM pg_catalog.pg_class c
  WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND c.relnamespace IN (TABLE schemas) IS TRUE AND
    -- include root-of-c
    IS NULL
), routines AS MATERIALIZED (
  SELECT p.oid, p.proname, p.prosrc FROM /* unscoped */ pg_catalog.pg_proc p WHERE p.pronamespace IN (TABLE schemas) IS TRUE
    /* if scoped: AND p.oid IN (SELECT oid FROM pg_catalog.pg_proc) IS TRUE */
), objects (classid, objid, objsubid, name, context, field, text) AS (
  SELECT 'pg_catalog.pg_class'::regclass, r.oid, 0, r.relname::text, '', 'name', r.relname::text FROM relations r
  UNION ALL
  SELECT 'pg_catalog.pg_class', r.oid, a.attnum, a.attname, r.relname::text, 'name', a.attname
  FROM relations r CROSS JOIN LATERAL (
    SELECT a.attnum, a.attname FROM pg_catalog.pg_attribute a
    WHERE a.attrelid = r.oid AND a.attnum > 0 AND NOT a.attisdropped OFFSET 0) a
  UNION ALL
  SELECT 'pg_catalog.pg_proc', p.oid, 0, p.proname, '', field, text
  FROM routines p CROSS JOIN LATERAL (VALUES ('name', p.proname::text), ('source', p.prosrc)) searched (field, text)
  UNION ALL
  SELECT 'pg_catalog.pg_policy', p.oid, 0, p.polname, p.polrelid::regclass::text, 'name', p.polname FROM pg_catalog.pg_policy p
  /* if scoped: WHERE NOT p.leaves */
  UNION ALL
  SELECT 'pg_catalog.pg_type', t.oid, 0, t.typname, '', searched.field, searched.text
  FROM pg_catalog.pg_type t CROSS JOIN LATERAL (
    SELECT 'name', t.typname::text
    UNION ALL
    SELECT 'label', e.enumlabel FROM pg_catalog.pg_enum e WHERE e.enumtypid = t.oid OFFSET 0) searched (field, text)
  WHERE t.typtype IN ('e', 'd') AND t.typnamespace IN (TABLE schemas) IS TRUE
  UNION ALL
  SELECT d.classoid, d.objoid, d.objsubid, '', '', 'comment', d.description
  FROM pg_catalog.pg_description d WHERE d.objoid >= 16384
), matches AS MATERIALIZED (
  SELECT o.* FROM (
    SELECT o.*, replace(lower(CASE WHEN (SELECT variants FROM search) = '' THEN o.text
      ELSE translate(o.text, (SELECT variants FROM search), (SELECT folded FROM search)) END), '_', '') AS plain
    FROM objects o OFFSET 0) o
  WHERE o.plain LIKE ANY ((SELECT patterns FROM search)::text[])
    -- Judging a body takes far longer than searching it, so only those that match are judged.
    /* if scoped: AND (o.field <> 'source' OR (SELECT p.prosrc <> '' FROM pg_catalog.pg_proc p WHERE p.oid = o.objid)) */)
SELECT json_build_object('total', (SELECT count(*) FROM matches), 'hits', ARRAY(
  SELECT json_build_object(
    'kind', CASE
      WHEN m.objsubid > 0 THEN 'column'
      WHEN m.classid = 'pg_catalog.pg_type'::regclass THEN (
        SELECT CASE t.typtype WHEN 'e' THEN 'enum' WHEN 'd' THEN 'domain' ELSE 'type' END
        FROM pg_catalog.pg_type t WHERE t.oid = m.objid)
      ELSE object.type END,
    'sqlName', CASE WHEN m.classid = 'pg_catalog.pg_proc'::regclass THEN m.objid::regprocedure::text ELSE object.identity END,
    'context', m.context, 'field', m.field, 'text', left(m.text, 20000),
    'type', (
      SELECT
        -- include column-type
      FROM pg_catalog.pg_attribute a
      WHERE m.objsubid > 0 AND a.attrelid = m.objid AND a.attnum = m.objsubid))
  FROM (
    SELECT m.* FROM matches m, search
    ORDER BY m.plain = search.whole DESC,
      replace(lower(m.context), '_', '') || ' ' || m.plain LIKE ALL (search.patterns) DESC,
      m.field <> 'name', m.objsubid > 0, length(m.plain), m.objid, m.objsubid
    LIMIT 500) m
  CROSS JOIN LATERAL (
    SELECT object.* FROM (SELECT m.classid::oid, m.objid) o, pg_identify_object(CASE WHEN
      -- include still-there
      THEN o.classid END, o.objid, m.objsubid) object) object
  WHERE object.identity IS NOT NULL),
  'others', CASE WHEN EXISTS (TABLE matches) THEN '{}' ELSE ARRAY(
    SELECT DISTINCT o.name FROM objects o WHERE o.field = 'name') END)
