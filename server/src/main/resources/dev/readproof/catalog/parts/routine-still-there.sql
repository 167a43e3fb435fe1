-- Whether the routine p and its types have not been dropped since the query's snapshot.
(NOT EXISTS (
  SELECT FROM unnest(p.prorettype || coalesce(p.proallargtypes, p.proargtypes::oid[])) type
  WHERE pg_type_is_visible(type) IS NULL) AND pg_function_is_visible(p.oid) IS NOT NULL)
