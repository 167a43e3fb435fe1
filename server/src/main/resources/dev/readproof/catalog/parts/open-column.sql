-- Whether the column a of the open relation c is open too.
(has_column_privilege(a.attrelid, a.attnum, 'SELECT') AND NOT (scope.column_names ? a.attname AND (
  scope.columns ? ((scope.numbers ->> c.relnamespace::regnamespace::text) || '.' || c.relname || '.' || a.attname)
  OR a.attinhcount > 0 AND (a.attrelid, a.attname) IN (TABLE scope_withheld_in_children)))) IS TRUE
