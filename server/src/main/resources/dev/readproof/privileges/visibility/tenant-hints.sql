-- Each distinct condition of a row-level policy, with the columns and functions that it names.
SELECT coalesce(json_agg(json_build_object(
  'text', coalesce(pg_get_expr(p.polqual, p.polrelid), ''),
  'tables', same.tables,
  'columns', ARRAY(
    SELECT DISTINCT a.attname FROM pg_catalog.pg_depend d
    JOIN pg_catalog.pg_attribute a ON a.attrelid = d.refobjid AND a.attnum = d.refobjsubid
    WHERE d.classid = p.tableoid AND d.objid = p.oid AND d.refobjid = p.polrelid),
  'functions', ARRAY(
    SELECT json_build_object('schema', n.nspname, 'name', f.proname, 'body', pg_get_functiondef(f.oid))
    FROM pg_catalog.pg_depend d
    JOIN pg_catalog.pg_proc f ON f.tableoid = d.refclassid AND f.oid = d.refobjid AND f.prokind = 'f'
    JOIN pg_catalog.pg_namespace n ON n.oid = f.pronamespace
    WHERE d.classid = p.tableoid AND d.objid = p.oid))), '[]')
FROM (
  SELECT min(oid), count(DISTINCT polrelid) FROM pg_catalog.pg_policy
  WHERE polcmd IN ('r', '*') AND polqual IS NOT NULL
  GROUP BY polqual::text
) same(example, tables) JOIN pg_catalog.pg_policy p ON p.oid = same.example
