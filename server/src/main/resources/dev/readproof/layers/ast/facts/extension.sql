-- The extension that the row belongs to, if any.
SELECT e.extname FROM pg_depend d JOIN pg_extension e ON e.oid = d.refobjid
WHERE d.classid = it.tableoid AND d.objid = it.oid AND d.deptype = 'e'
