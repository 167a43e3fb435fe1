-- As `found`, the table that the TypedName $1 most likely means, and as `lookup` its NameMatches.
-- include portable-tables
, typed AS (
  -- include portable-typed
  FROM (SELECT $1::text::json AS parameter, $2::text AS kinds) given
), alike AS (
  SELECT t.*, t.name = typed.whole OR t.name = typed.name AND coalesce(t.schema_name = typed.schema_name, true) AS exact,
    CASE WHEN typed.schema_name IS NULL THEN array_position(
      -- include search-path
      , t.schema_name) WHEN t.name <> typed.whole THEN 0 END AS place
  FROM tables t, typed
  WHERE (t.own OR typed.schema_name IS NOT NULL) AND (t.name = typed.whole
    OR translate(t.name, typed.variants, typed.folded) = translate(typed.name, typed.variants, typed.folded)
    AND coalesce(translate(t.schema_name, typed.variants, typed.folded)
               = translate(typed.schema_name, typed.variants, typed.folded), true))
), matches AS (
  SELECT * FROM alike WHERE exact OR NOT EXISTS (SELECT 1 FROM alike WHERE exact)
), found AS (
  SELECT * FROM matches ORDER BY place NULLS LAST, sql_name LIMIT 1
), lookup AS (
  SELECT json_build_object(
    'matches', ARRAY(
      SELECT json_build_object('sqlName', sql_name, 'name', name, 'position', place)
      FROM matches ORDER BY place NULLS LAST, sql_name),
    'others', ARRAY(
      SELECT json_build_object('sqlName', sql_name, 'name', name)
      FROM tables WHERE own AND NOT EXISTS (SELECT 1 FROM matches))) AS lookup)
