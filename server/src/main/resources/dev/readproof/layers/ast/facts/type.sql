-- A type, with the types that it is made of and the code that making a value of it runs.
-- version
it.oid,
CASE WHEN it.typbasetype OPERATOR(pg_catalog.<>) '0' THEN ARRAY(
  SELECT oid FROM pg_catalog.pg_constraint WHERE contypid OPERATOR(pg_catalog.=) it.oid ORDER BY conname) END,
CASE WHEN it.typrelid OPERATOR(pg_catalog.>) '16383' THEN ARRAY(
  SELECT atttypid FROM pg_catalog.pg_attribute
  WHERE attrelid OPERATOR(pg_catalog.=) it.typrelid AND attnum OPERATOR(pg_catalog.>) 0 ORDER BY attnum) END
-- facts
json_build_object(
  'subject', json_build_object(
    'oid', it.oid::int8,
    'kind', 'type',
    'schema', (SELECT nspname FROM pg_namespace WHERE oid = it.typnamespace),
    'name', it.typname),
  'valueType', (SELECT ({value-type}) FROM (SELECT it.oid) AS value (type)),
  'parts', ARRAY(
    SELECT part::int8 FROM (
      SELECT unnest(ARRAY[it.typbasetype, it.typelem])
      UNION SELECT atttypid FROM pg_attribute WHERE attrelid = it.typrelid AND attnum > 0
      -- SQL can make a range's multirange without naming it. PostgreSQL 13 has no such column.
      UNION SELECT unnest(ARRAY[rngtypid, rngsubtype, multirange])
            FROM pg_range r, LATERAL (SELECT (to_jsonb(r) ->> 'rngmultitypid')::oid) AS m (multirange)
            WHERE it.typtype IN ('r', 'm') AND it.oid IN (rngtypid, multirange)) AS parts (part)
    WHERE part NOT IN (0, it.oid)),
  'input', CASE WHEN it.typinput::oid > 16383 THEN it.typinput::oid::int8 ELSE 0 END,
  'links', (
    WITH trees (tree, classid, objid) AS (
      SELECT concat(conbin), tableoid, oid FROM pg_constraint WHERE contypid = it.oid AND it.oid > 16383
    ), parts (catalog, oid) AS (
      SELECT part.* FROM pg_range JOIN pg_opclass c ON c.oid = rngsubopc, LATERAL (VALUES
        ('pg_proc'::regclass, rngsubdiff::oid), ('pg_proc', rngcanonical),
        ('pg_opfamily', CASE WHEN c.oid > 16383 THEN c.opcfamily END)) AS part (catalog, oid)
      WHERE rngtypid = it.oid AND it.oid > 16383 AND part.oid IS NOT NULL
    ), {links}))
-- rows
pg_catalog.pg_type it
