-- The roles that the given one is a member of, directly or through others.
SELECT g.rolname
FROM pg_catalog.pg_roles member, pg_catalog.pg_roles g
WHERE member.rolname = ?
  AND NOT member.rolsuper
  AND g.oid <> member.oid
  AND pg_catalog.pg_has_role(member.oid, g.oid, 'MEMBER')
