-- A type's default operator class for sorting or hashing, if it is not built in.
-- version
it.oid
-- facts
json_build_object(
  'trigger', CASE WHEN it.opcintype > 16383 THEN 'VALUE' ELSE 'EVERY_QUERY' END,
  'types', (
    SELECT ARRAY[oid, typarray, CASE WHEN typlen = -1 THEN typelem ELSE 0 END]::int8[] FROM pg_type
    WHERE oid = it.opcintype),
  'function', 0,
  'family', it.opcfamily::int8,
  'servesAnyType', true,
  'implicitFromArray', false,
  'ofExtension', EXISTS ({extension}))
-- rows
pg_catalog.pg_opclass it
