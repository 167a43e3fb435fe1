-- Whether printed.text, the definition of the object `printed`, spells a closed column of a table that it uses.
-- A list of column aliases does so without a dependency, and so does to_jsonb(users) - 'diagnosis'.
EXISTS (
  SELECT FROM pg_catalog.pg_depend d
  CROSS JOIN LATERAL (SELECT a.attname FROM scope_closed_columns a WHERE a.attrelid = d.refobjid OFFSET 0) a
  WHERE d.classid = printed.classid AND d.objid = printed.objid
    AND d.refclassid::int8 = 'pg_catalog.pg_class'::regclass::int8
    AND replace(printed.text, '""', '"') ~ ('(^|\W)' || regexp_replace(a.attname, '[]^[$.*+?(){}|\\]', '\\\&', 'g') || '(\W|$)')
  OFFSET 0)
