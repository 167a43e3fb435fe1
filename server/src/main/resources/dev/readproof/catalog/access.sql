-- The TableAccess to one table.
SELECT json_build_object('lookup', found.lookup, 'access', (
  SELECT json_build_object(
    'table', c.oid::regclass,
    'kind',
      -- include kind
    , 'rowSecurity',
      -- include row-security
    , 'partition', c.relispartition,
    'invoker', coalesce((
      SELECT o.option_value::boolean FROM pg_options_to_table(c.reloptions) o WHERE o.option_name = 'security_invoker'), false),
    'policies', ARRAY(
      SELECT
        -- include policy
      FROM pg_catalog.pg_policy p, (SELECT true AS allowed) deparse WHERE p.polrelid = c.oid ORDER BY p.polname),
    'roles',
      -- include roles
    )
  FROM pg_catalog.pg_class c WHERE c.oid = found.oid))
FROM
  -- include found
