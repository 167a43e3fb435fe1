-- A query under a scope, whose names ScopeParameter writes. They are parsed once, and every filter refers to them.
SELECT (
WITH RECURSIVE
/* definitions */
SELECT (
/* query */
))
FROM (
  SELECT *, /* borrowed login */::text::boolean AS borrowed_login
  FROM jsonb_to_record(/* scope */::text::jsonb) AS names (
    numbers jsonb, whole jsonb, shown jsonb, relations jsonb, functions jsonb, columns jsonb, column_names jsonb)
  OFFSET 0) scope
