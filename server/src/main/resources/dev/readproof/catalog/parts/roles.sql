-- The Roles of a TableAccess to the relation c: each that has a privilege on it or that a policy names.
ARRAY(
  SELECT json_build_object(
    'name', CASE r.oid WHEN 0 THEN 'PUBLIC' ELSE quote_ident(r.rolname) END,
    'current', r.rolname = current_user,
    'superuser', r.rolsuper,
    'bypasses', r.rolbypassrls,
    'owner', r.oid <> 0 AND pg_has_role(r.oid, c.relowner, 'USAGE'),
    'usesSchema', has_schema_privilege(r.rolname, c.relnamespace, 'USAGE'),
    'privileges', ARRAY(
      SELECT privilege FROM unnest('{SELECT,INSERT,UPDATE,DELETE,TRUNCATE}'::text[]) privilege
      WHERE has_table_privilege(r.rolname, c.oid, privilege)),
    'columnPrivileges', ARRAY(
      SELECT privilege FROM unnest('{SELECT,INSERT,UPDATE}'::text[]) privilege
      WHERE has_any_column_privilege(r.rolname, c.oid, privilege)),
    -- A policy binds the roles that inherit from the one it names, not those that can only SET ROLE.
    'policies', ARRAY(
      SELECT quote_ident(p.polname) FROM pg_catalog.pg_policy p
      WHERE p.polrelid = c.oid AND EXISTS (
        SELECT FROM unnest(p.polroles) named
        WHERE named = 0 OR r.oid <> 0 AND pg_has_role(r.oid, named, 'USAGE'))))
  FROM (
    SELECT oid, rolname, rolsuper, rolbypassrls FROM pg_catalog.pg_roles
    UNION ALL
    SELECT 0, 'public', false, false) r
  WHERE r.rolname = current_user
    OR r.oid <> 0 AND r.oid IN (SELECT unnest(p.polroles) FROM pg_catalog.pg_policy p WHERE p.polrelid = c.oid)
    OR r.rolname NOT LIKE 'pg\_%' AND (has_any_column_privilege(r.rolname, c.oid, 'SELECT, INSERT, UPDATE')
      OR has_table_privilege(r.rolname, c.oid, 'DELETE, TRUNCATE'))
  ORDER BY r.rolname <> current_user, r.rolname)
