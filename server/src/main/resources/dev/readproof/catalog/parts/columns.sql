-- The Columns of the relation c. What generates one comes only with deparse.allowed.
ARRAY(
  SELECT json_build_object(
    'name', a.attname,
    'sqlName', quote_ident(a.attname),
    'type',
      -- include column-type
    ,
    'notNull', a.attnotnull,
    'expression', CASE WHEN a.atthasdef AND (deparse.allowed OR a.attgenerated = '') THEN coalesce((
      -- A default names no column, so it can be printed without opening the table.
      SELECT pg_get_expr(d.adbin, CASE a.attgenerated WHEN '' THEN 0 ELSE d.adrelid END, true)
      FROM pg_catalog.pg_attrdef d
      WHERE d.adrelid = c.oid AND d.adnum = a.attnum) /* if scoped: , (TABLE scope_withheld) */) END,
    'identity', CASE a.attidentity WHEN 'a' THEN 'always' WHEN 'd' THEN 'by default' END,
    'generated', CASE a.attgenerated WHEN 's' THEN 'stored' WHEN 'v' THEN 'virtual' END,
    'collation', CASE WHEN a.attcollation NOT IN (0, 100) THEN a.attcollation::regcollation END,
    'comment', (
      SELECT d.description FROM /* unscoped */ pg_catalog.pg_description d
      WHERE d.objoid = c.oid AND d.classoid = 'pg_catalog.pg_class'::regclass AND d.objsubid = a.attnum),
    'readable', has_schema_privilege(c.relnamespace, 'USAGE') AND has_column_privilege(c.oid, a.attnum, 'SELECT'),
    'typeSteps',
      -- include type-steps
    , 'grants', CASE WHEN a.attacl IS NULL THEN '{}' ELSE ARRAY(
      SELECT
        -- include grant
      FROM aclexplode(a.attacl) g) END
    /* if scoped: , 'checksWithheld', a.atttypid = 'pg_catalog.unknown'::regtype OR EXISTS (
      SELECT FROM scope_hidden_checks k WHERE k.conrelid = c.oid AND k.conkey = ARRAY[a.attnum] OFFSET 0) */)
  FROM pg_catalog.pg_attribute a
  WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
  ORDER BY a.attnum)
