-- The KeyColumns of the tables in guessing.schemas: those that are a key or are named like one.
ARRAY(
  SELECT json_build_object(
    'table', t.oid::regclass, 'tableName', t.relname, 'schema', t.relnamespace::int8,
    'name', a.attname, 'sqlName', quote_ident(a.attname),
    'category', (SELECT CASE y.typcategory WHEN 'U' THEN y.typname::text ELSE y.typcategory::text END
                 FROM pg_catalog.pg_type y WHERE y.oid = a.atttypid),
    'primary', a.attnum = key.attnum IS TRUE)
  FROM pg_catalog.pg_class t
  CROSS JOIN LATERAL (SELECT (
    SELECT i.indkey[0] FROM pg_catalog.pg_index i
    WHERE i.indrelid = t.oid AND i.indisprimary AND i.indnkeyatts = 1) AS attnum OFFSET 0) key
  CROSS JOIN LATERAL (
    SELECT a.attname, a.attnum, a.atttypid FROM pg_catalog.pg_attribute a
    WHERE a.attrelid = t.oid AND a.attnum > 0 AND NOT a.attisdropped
      AND (a.attnum = key.attnum OR lower(a.attname) LIKE ANY ('{%id,%key,%code}') AND NOT EXISTS (
        SELECT FROM /* unscoped */ pg_catalog.pg_constraint k
        WHERE k.conrelid = t.oid AND k.contype = 'f' AND a.attnum = ANY (k.conkey) OFFSET 0))
    OFFSET 0) a
  WHERE t.relkind IN ('r', 'p', 'f') AND NOT t.relispartition AND t.relnamespace = ANY (guessing.schemas) IS TRUE)
