-- Each type that is made of others, with those others in order.
SELECT t.oid::regtype,
  CASE WHEN t.typcategory = 'A' THEN 'ARRAY[%s]' WHEN t.typtype = 'c' THEN 'ROW(%s)' ELSE '(%s)' END,
  CASE WHEN t.typtype = 'd' THEN t.typbasetype::regtype::text
    WHEN t.typcategory = 'A' THEN t.typelem::regtype::text
    ELSE (SELECT string_agg(atttypid::regtype::text, ',' ORDER BY attnum) FROM pg_attribute
          WHERE attrelid = t.typrelid AND attnum > 0 AND NOT attisdropped) END
FROM pg_type t WHERE t.typcategory = 'A' OR t.typtype IN ('c', 'd')
