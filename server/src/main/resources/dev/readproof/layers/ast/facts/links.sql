-- Links, from the stored parse trees in "trees" and the plain references in "parts".
-- pg_depend leaves out built-ins, so functions are read from the trees themselves.
target (catalog, oid) AS (
  SELECT field.catalog::regclass, substring(left(piece, 10) FROM '^\d+')::int8
  FROM trees,
    (VALUES ('funcid ', 'pg_proc'), ('fnoid ', 'pg_proc'), (':relid ', 'pg_class'),
            (':resulttype ', 'pg_type'), (':typid ', 'pg_type')) AS field (label, catalog),
    unnest((string_to_array(tree, field.label))[2:]) AS piece
  UNION
  -- Types and operators stand in too many fields of a tree, and built-in ones lead nowhere.
  SELECT d.refclassid, d.refobjid::int8
  FROM trees, LATERAL (
    SELECT * FROM pg_depend WHERE classid = trees.classid AND objid = trees.objid OFFSET 0) d
  WHERE d.refclassid IN ('pg_type'::regclass, 'pg_operator'::regclass)
  UNION
  SELECT catalog, oid::int8 FROM parts
)
SELECT json_build_object(
  'functions', ARRAY(SELECT oid FROM target WHERE catalog = 'pg_proc'::regclass AND oid > 0),
  'relations', ARRAY(SELECT oid FROM target WHERE catalog = 'pg_class'::regclass AND oid > 0),
  'operators', ARRAY(SELECT oid FROM target WHERE catalog = 'pg_operator'::regclass AND oid > 16383),
  'families', ARRAY(SELECT oid FROM target WHERE catalog = 'pg_opfamily'::regclass),
  'types', ARRAY(SELECT oid FROM target WHERE catalog = 'pg_type'::regclass AND oid > 16383),
  'writes', EXISTS (SELECT FROM trees WHERE tree ~ ':hasForUpdate true|:commandType [2-9]'))
