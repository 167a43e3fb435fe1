-- An Overview: a TableListing with the schemas, enums, extensions and health warnings.
WITH
  -- include chosen
SELECT json_build_object(
  'listing', json_build_object(
    -- include listing
  ),
  'schemas', ARRAY(
    SELECT json_build_object('name', n.nspname, 'comment', (
      SELECT d.description FROM pg_catalog.pg_description d
      WHERE d.objoid = n.oid AND d.classoid = 'pg_catalog.pg_namespace'::regclass))
    FROM pg_catalog.pg_namespace n WHERE n.oid IN (TABLE chosen) IS TRUE ORDER BY n.nspname),
  'extensions', ARRAY(SELECT e.extname || ' ' || e.extversion FROM pg_catalog.pg_extension e ORDER BY e.extname),
  'enums', ARRAY(
    SELECT json_build_object('name', t.oid::regtype, 'values', ARRAY(
      SELECT e.enumlabel FROM pg_catalog.pg_enum e WHERE e.enumtypid = t.oid ORDER BY e.enumsortorder))
    FROM pg_catalog.pg_type t WHERE t.typtype = 'e' AND t.typnamespace IN (TABLE chosen) IS TRUE
    ORDER BY t.typname, t.oid),
  'referenced', ARRAY(
    SELECT json_build_object('table', k.confrelid::regclass, 'keys', count(*))
    FROM pg_catalog.pg_constraint k WHERE k.contype = 'f' AND k.conparentid = 0 AND k.conrelid <> k.confrelid
    GROUP BY k.confrelid),
  'warnings', ARRAY(
    SELECT json_build_object('rule', rule, 'on', array_agg(DISTINCT subject))
    FROM (
      -- include warnings
    ) warning (rule, subject)
    GROUP BY rule ORDER BY rule))
