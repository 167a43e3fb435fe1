-- Whose rights the login can use. The session's login counts, not its current role: RESET ROLE
-- always leads back to it. The name public audits what every login holds.
login AS (
  SELECT oid, rolsuper FROM pg_catalog.pg_roles
  WHERE rolname::text = coalesce($1::text, session_user::text)
  UNION ALL
  SELECT 0, false WHERE $1::text = 'public'
),

-- From 16 each membership says whether it is inherited and whether it can be SET. Before, every
-- membership can be SET, and the member's own attribute says whether it inherits.
-- Only a superuser can grant a superuser's role, whatever the admin option says.
membership AS MATERIALIZED (
  SELECT m.member, m.roleid AS role, m.admin_option AND NOT role.rolsuper AS administers,
    coalesce((options ->> 'inherit_option')::boolean, member.rolinherit) AS inherits,
    coalesce((options ->> 'set_option')::boolean, true) AS sets,
    CASE WHEN options ->> 'set_option' IS NOT NULL THEN m.grantor END AS grantor
  FROM pg_catalog.pg_auth_members m
  JOIN pg_catalog.pg_roles role ON role.oid = m.roleid
  JOIN pg_catalog.pg_roles member ON member.oid = m.member,
  LATERAL to_jsonb(m) AS options
),

-- SET ROLE needs the option on every link from the login; inheritance may follow it, but not
-- come before it. Whoever administers a role can grant it to themselves with every option.
-- A superuser needs nobody's rights, so the walk ends at once.
step(member, member_assumed, role, assumed, inherits, sets, grantor) AS (
  SELECT NULL::oid, true, oid, true, true, true, NULL::oid FROM login WHERE NOT rolsuper
  UNION
  SELECT s.role, s.assumed, m.role, m.administers OR (s.assumed AND m.sets),
    m.inherits, s.assumed AND m.sets, m.grantor
  FROM step s JOIN membership m ON m.member = s.role
  WHERE m.inherits OR m.administers OR (s.assumed AND m.sets)
),

-- An assumed role is one that the login can become. Only then do its attributes count.
reach AS MATERIALIZED (
  SELECT role, bool_or(assumed) AS assumed FROM step GROUP BY role
),

-- The same roles and PUBLIC, as one array: no plan can turn a test against it into a slow join.
holders AS MATERIALIZED (
  SELECT array_agg(role) || 0::oid AS roles FROM reach HAVING count(*) > 0
),

-- $4 names schemas to count as usable, for a login that is yet to be made.
usable_schema AS NOT MATERIALIZED (
  SELECT n.oid FROM pg_catalog.pg_namespace n
  WHERE EXISTS (SELECT FROM reach WHERE has_schema_privilege(reach.role, n.oid, 'USAGE'))
    OR $4::text::jsonb @> to_jsonb(n.nspname)
)
