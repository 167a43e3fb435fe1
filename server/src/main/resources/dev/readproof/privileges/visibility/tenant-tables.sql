-- The tables that hold tenants' rows, with the policies that the login is under. $2 is a JSON array
-- of the tenant column's spellings, and $3 is the setting.
, tenant_column AS MATERIALIZED (
  SELECT a.attrelid, a.attnum, a.attname
  FROM pg_catalog.pg_class c JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid
  WHERE c.oid >= 16384 AND c.relkind IN ('r', 'p', 'm', 'f') AND c.relpersistence <> 't'
    AND a.attname = ANY (ARRAY(SELECT jsonb_array_elements_text($2::text::jsonb))::name[])
),

-- A parent without the column returns its children's rows, and no policy can tell them apart.
tenant_table AS (
  SELECT attrelid AS oid, min(attnum) AS attnum
  FROM (
    SELECT attrelid, attnum FROM tenant_column
    UNION ALL
    SELECT ancestor, NULL FROM lineage
    WHERE (SELECT jsonb_object_agg(attrelid::text, 1) FROM tenant_column) ? descendant::text
  ) held GROUP BY attrelid
),

-- A restrictive policy counts only if no SET ROLE gets the login out from under it.
-- Printing a condition locks its table, so each distinct one is printed once.
binding AS MATERIALIZED (
  SELECT t.oid, t.attnum, p.polname, p.polpermissive, p.polqual,
    dense_rank() OVER same AS condition, row_number() OVER same = rank() OVER same AS is_first
  FROM tenant_table t, LATERAL (
    SELECT *, polqual::text || '' AS tree FROM read_policy WHERE polrelid = t.oid OFFSET 0) p
  WHERE p.for_login AND (p.polpermissive OR 0 = ANY (p.polroles) OR NOT EXISTS (
    SELECT FROM reach
    WHERE assumed AND has_any_column_privilege(reach.role, t.oid, 'SELECT') AND NOT EXISTS (
      SELECT FROM unnest(p.polroles) named WHERE pg_has_role(reach.role, named, 'USAGE'))))
  WINDOW same AS (ORDER BY p.tree COLLATE "C", t.attnum)
)

SELECT json_build_object(
  'conditions', ARRAY(
    SELECT json_build_object('text', coalesce(pg_get_expr(polqual, oid), ''), 'column',
      (SELECT attname FROM pg_catalog.pg_attribute a WHERE a.attrelid = b.oid AND a.attnum = b.attnum))
    FROM binding b WHERE is_first ORDER BY condition),
  'tables', ARRAY(
    SELECT json_build_object('oid', oid::bigint,
      'secured', coalesce((SELECT relrowsecurity FROM pg_catalog.pg_class c WHERE c.oid = t.oid), false),
      'policies', coalesce(json_agg(policy) FILTER (WHERE policy IS NOT NULL), '[]'))
    FROM (
      SELECT oid, NULL::json AS policy FROM tenant_table
      UNION ALL
      SELECT oid, json_build_object(
        'name', quote_ident(polname), 'permissive', polpermissive, 'condition', condition - 1)
      FROM binding
    ) t GROUP BY oid),
  -- Functions that may only return the setting. The result of an IMMUTABLE one stays in cached
  -- plans, where the next tenant on the connection would get it. A SET clause could replace it.
  'functions', ARRAY(
    SELECT json_build_object('schema', n.nspname, 'name', p.proname, 'body', body)
    FROM pg_catalog.pg_proc p
    JOIN pg_catalog.pg_namespace n ON n.oid = p.pronamespace
    JOIN pg_catalog.pg_language l ON l.oid = p.prolang,
    LATERAL (SELECT CASE WHEN p.prosrc = '' AND p.prokind = 'f'
      THEN substring(pg_get_functiondef(p.oid) FROM '\n((?:RETURN|BEGIN ATOMIC)\s.*)$')
      ELSE p.prosrc END) source(body)
    WHERE p.oid >= 16384 AND p.pronargs = 0 AND NOT p.proretset AND p.provolatile <> 'i'
      AND l.lanname IN ('sql', 'plpgsql')
      AND NOT EXISTS (
        SELECT FROM unnest(p.proconfig) setting WHERE NOT starts_with(setting, 'search_path='))
      AND strpos(lower(body), lower($3::text)) > 0))
