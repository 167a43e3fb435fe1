-- One row: the relation that the name `typed` most likely means, and the NameMatches by which to judge that.
-- The exact spelling costs an index probe. pg_class is scanned only for another case or a miss.
SELECT (array_agg(m.oid))[1] AS oid, json_build_object(
  'matches', coalesce(json_agg(json_build_object(
    'sqlName', m.oid::regclass, 'name', m.relname, 'position', m.position)), '[]'),
  'others', CASE WHEN count(*) > 0 THEN '{}' ELSE ARRAY(
    SELECT json_build_object('sqlName', format('%I.%I', n.nspname, c.relname), 'name', c.relname)
    FROM pg_catalog.pg_class c
    CROSS JOIN LATERAL (SELECT n.nspname FROM pg_catalog.pg_namespace n WHERE n.oid = c.relnamespace OFFSET 0) n
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition AND (n.nspname = typed.schema OR
      -- include user-schema
    )) END) AS lookup
FROM (
  SELECT c.oid, c.relname, CASE
    WHEN typed.schema IS NULL THEN array_position(
      -- include search-path
      , (SELECT n.nspname::text FROM pg_catalog.pg_namespace n WHERE n.oid = c.relnamespace))
    WHEN c.relname <> typed.whole THEN 0 END AS position
  FROM pg_catalog.pg_class c
  WHERE c.oid = ANY (coalesce(
    nullif(ARRAY(
      SELECT c.oid
      -- include findable
        AND typed.oids IS NOT NULL AND c.oid = ANY (typed.oids)), '{}'),
    nullif(ARRAY(
      SELECT c.oid
      -- include findable
        AND c.relname = ANY (ARRAY[typed.name, typed.whole]::name[])
        AND (typed.schema IS NULL OR n.nspname = typed.schema OR c.relname = typed.whole)), '{}'),
    ARRAY(
      SELECT c.oid
      -- include findable
        AND char_length(c.relname) = char_length(typed.name)
        AND translate(c.relname, typed.variants, typed.folded) = translate(typed.name, typed.variants, typed.folded)
        AND (typed.schema IS NULL OR translate(n.nspname, typed.variants, typed.folded)
                                   = translate(typed.schema, typed.variants, typed.folded)))))
  ORDER BY position, c.relname, c.relnamespace) m
