-- The KeyColumns of the tables in guessing.schemas: those that are a key or are named like one. A table that is
-- folded into another counts only if it is one of guessing.subjects.
ARRAY(
  SELECT json_build_object(
    'table', part.oid::regclass, 'tableName', part.relname, 'oid', part.oid::int8, 'schema', part.relnamespace::int8,
    'name', a.attname, 'sqlName', quote_ident(a.attname),
    'category', (SELECT CASE y.typcategory WHEN 'U' THEN y.typname::text ELSE y.typcategory::text END
                 FROM /* unscoped */ pg_catalog.pg_type y WHERE y.oid = a.atttypid),
    'primary', a.attnum = key.attnum IS TRUE,
    'notNull', a.attnotnull,
    'polymorphic', (a.attname::text COLLATE "C") = ANY (key.polymorphic),
    'refersTo', key.targets[array_position(key.referring, a.attnum)])
  FROM pg_catalog.pg_class part
  CROSS JOIN LATERAL (
    SELECT (
        SELECT i.indkey[0] FROM /* unscoped */ pg_catalog.pg_index i
        WHERE i.indrelid = part.oid AND i.indisprimary AND i.indnkeyatts = 1) AS attnum,
      ARRAY(
        SELECT regexp_replace(regexp_replace(a.attname, 'type$', 'id'), 'Type$', 'Id') FROM /* unscoped */ pg_catalog.pg_attribute a
        WHERE a.attrelid = part.oid AND a.attname LIKE '%ype') AS polymorphic,
      array_agg(k.conkey[1]) AS referring, array_agg(CASE
        WHEN (SELECT i.indisprimary FROM /* unscoped */ pg_catalog.pg_index i WHERE i.indexrelid = k.conindid)
        THEN k.confrelid::int8 ELSE 0 END) AS targets
    FROM /* unscoped */ pg_catalog.pg_constraint k
    WHERE k.conrelid = part.oid AND k.contype = 'f' AND cardinality(k.conkey) = 1) key
  CROSS JOIN LATERAL (
    SELECT a.attname, a.attnum, a.atttypid, a.attnotnull FROM pg_catalog.pg_attribute a
    WHERE a.attrelid = part.oid AND a.attnum > 0 AND NOT a.attisdropped
      AND (a.attnum = key.attnum OR lower(a.attname) LIKE ANY ('{%id,%key,%code}'))
    OFFSET 0) a
  WHERE part.relkind IN ('r', 'p', 'f') AND part.relnamespace = ANY (guessing.schemas) IS TRUE
    AND (part.oid = ANY (guessing.subjects) OR
      -- include root
      IS NULL))
