-- Gives the role readproof.target all that the role readproof.source has, and drops the source.
-- Should it hold anything that is not passed on here, the DROP fails.
DO $$
DECLARE
  source regrole := pg_catalog.current_setting('readproof.source');
  target regrole := pg_catalog.current_setting('readproof.target');
  statement text;
BEGIN
  UPDATE pg_catalog.pg_authid t
  SET rolsuper = t.rolsuper OR s.rolsuper,
    rolcreaterole = t.rolcreaterole OR s.rolcreaterole,
    rolcreatedb = t.rolcreatedb OR s.rolcreatedb,
    rolreplication = t.rolreplication OR s.rolreplication,
    rolbypassrls = t.rolbypassrls OR s.rolbypassrls,
    rolinherit = s.rolinherit,
    rolcanlogin = s.rolcanlogin
  FROM pg_catalog.pg_authid s
  WHERE t.oid = target AND s.oid = source;
  UPDATE pg_catalog.pg_db_role_setting SET setrole = target WHERE setrole = source;
  DELETE FROM pg_catalog.pg_shseclabel WHERE objoid = target AND provider = 'readproof';
  EXECUTE format('REASSIGN OWNED BY %s TO %s', source, target);

  FOR statement IN
    WITH access_list(scope, columns, object, acl) AS (
      SELECT '', '', 'TABLE ' || oid::regclass, relacl FROM pg_catalog.pg_class
      UNION ALL SELECT '', format('(%I)', attname), 'TABLE ' || attrelid::regclass, attacl
        FROM pg_catalog.pg_attribute WHERE NOT attisdropped
      UNION ALL SELECT '', '', 'ROUTINE ' || oid::regprocedure, proacl FROM pg_catalog.pg_proc
      UNION ALL SELECT '', '', 'TYPE ' || oid::regtype, typacl FROM pg_catalog.pg_type
      UNION ALL SELECT '', '', format('SCHEMA %I', nspname), nspacl FROM pg_catalog.pg_namespace
      UNION ALL SELECT '', '', format('DATABASE %I', datname), datacl FROM pg_catalog.pg_database
      UNION ALL SELECT
          'ALTER DEFAULT PRIVILEGES FOR ROLE ' || defaclrole::regrole
            || coalesce(' IN SCHEMA ' || nullif(defaclnamespace, 0)::regnamespace, ''),
          '',
          CASE defaclobjtype WHEN 'r' THEN 'TABLES' WHEN 'S' THEN 'SEQUENCES' WHEN 'f' THEN 'ROUTINES'
            WHEN 'T' THEN 'TYPES' WHEN 'n' THEN 'SCHEMAS' ELSE 'LARGE OBJECTS' END,
          defaclacl
        FROM pg_catalog.pg_default_acl)
    SELECT format('%1$s GRANT %2$s ON %3$s TO %4$s %5$s; %1$s REVOKE %2$s ON %3$s FROM %6$s',
      scope, privilege_type || columns, object, target,
      CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END, source)
    FROM access_list, aclexplode(nullif(acl, '{}'))
    WHERE acl IS NOT NULL AND grantee = source
    UNION ALL
    -- The last two options are there from PostgreSQL 16 on.
    SELECT format('GRANT %s TO %s %s',
      CASE roleid WHEN source THEN target ELSE roleid::regrole END,
      CASE member WHEN source THEN target ELSE member::regrole END,
      'WITH ' || nullif(concat_ws(', ', CASE WHEN admin_option THEN 'ADMIN OPTION' END,
        'INHERIT ' || (to_jsonb(m) ->> 'inherit_option'), 'SET ' || (to_jsonb(m) ->> 'set_option')), ''))
    FROM pg_catalog.pg_auth_members m
    WHERE source IN (roleid, member)
    UNION ALL
    SELECT format('ALTER POLICY %I ON %s TO %s', polname, polrelid::regclass,
      array_to_string(array_replace(polroles, source::oid, target::oid)::regrole[], ', '))
    FROM pg_catalog.pg_policy
    WHERE source = ANY (polroles)
  LOOP
    EXECUTE statement;
  END LOOP;
  EXECUTE format('DROP ROLE %s', source);
END
$$
