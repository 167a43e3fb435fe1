-- Every table's state of row-level security, with its policies. Printing an expression opens each table
-- that it names, so expressions are left out where a lock is in the way, or when there are thousands.
-- Roles come only while few tables have row-level security: a matrix for each would swamp the reply.
WITH limits AS MATERIALIZED (
  SELECT (SELECT count(*) <= 2000 FROM pg_catalog.pg_policy) AS few,
    (SELECT count(*) <= 20 FROM pg_catalog.pg_class WHERE relrowsecurity) AS with_roles, '{}'::oid[]
    -- begin measures
    ||
    -- include locked
    -- end measures
    AS locked)
SELECT json_build_object('tables', ARRAY(
  SELECT json_build_object(
    'table', c.oid::regclass,
    'kind',
      -- include kind
    , 'partition', c.relispartition,
    'invoker', false,
    'roles', CASE WHEN NOT (c.relrowsecurity AND (SELECT with_roles FROM limits)) THEN '{}' ELSE
      -- include roles
    END,
    'rowSecurity',
      -- include row-security
    , 'policies', ARRAY(
      SELECT
        -- include policy
      FROM pg_catalog.pg_policy p
      CROSS JOIN LATERAL (
        SELECT limits.few AND (limits.locked = '{}' OR NOT EXISTS (
          SELECT FROM /* unscoped */ pg_catalog.pg_depend d
          WHERE d.classid = 'pg_catalog.pg_policy'::regclass AND d.objid = p.oid
            AND d.refobjid = ANY (limits.locked) IS TRUE OFFSET 0)) AS allowed
        FROM limits) deparse
      WHERE p.polrelid = c.oid ORDER BY p.polname))
  FROM pg_catalog.pg_class c
  WHERE c.relkind IN ('r', 'p') AND
    -- include table-still-there
    AND (c.relrowsecurity
      -- Whoever may query this partition or child directly gets past the policies of its parent.
      OR (SELECT root.relrowsecurity FROM pg_catalog.pg_class root WHERE root.oid =
        -- include root-of-c
        ) IS NOT FALSE
      OR c.oid IN (SELECT p.polrelid FROM pg_catalog.pg_policy p))
    AND c.relnamespace IN (SELECT n.oid FROM pg_catalog.pg_namespace n WHERE
      -- include user-schema
    ) IS TRUE))
