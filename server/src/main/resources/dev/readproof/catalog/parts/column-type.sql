-- The type of the column a.
/* if scoped: CASE WHEN a.atttypid = 'pg_catalog.unknown'::regtype THEN (TABLE scope_withheld) ELSE */
format_type(a.atttypid, a.atttypmod)
/* if scoped: END */
