-- What the login can change by its own rights: all that the server needs. Where a list could grow
-- with a new PostgreSQL, it names what is harmless, and the rest is a finding.
own_right(rule, basis, holder, classid, objid, privilege, grantor, grantable, more) AS (
  SELECT a.rule, 'attribute', r.oid, 'pg_catalog.pg_authid'::regclass::oid, r.oid, a.name,
    NULL::oid, false, NULL::jsonb
  FROM pg_catalog.pg_roles r, LATERAL (VALUES
    ('superuser', 'SUPERUSER', r.rolsuper),
    ('create-role', 'CREATEROLE', r.rolcreaterole),
    ('create-database', 'CREATEDB', r.rolcreatedb),
    ('replication', 'REPLICATION', r.rolreplication),
    ('bypass-row-security', 'BYPASSRLS', r.rolbypassrls)) a(rule, name, held)
  WHERE a.held AND (a.rule = 'superuser' OR NOT r.rolsuper)
    AND r.oid IN (SELECT oid FROM login UNION ALL SELECT role FROM reach WHERE assumed)

  UNION ALL
  SELECT CASE
      WHEN r.rolcanlogin THEN 'other-login'
      WHEN r.rolname = 'pg_read_server_files' THEN 'server-file-read'
      ELSE 'predefined-role' END,
    'membership', r.oid, 'pg_catalog.pg_authid'::regclass, r.oid, NULL, NULL, false, NULL
  FROM reach JOIN pg_catalog.pg_roles r ON r.oid = reach.role
  WHERE r.oid <> (SELECT oid FROM login) AND (r.rolcanlogin OR r.rolname LIKE 'pg\_%')
    AND r.rolname NOT IN ('pg_read_all_data', 'pg_monitor', 'pg_read_all_settings',
      'pg_read_all_stats', 'pg_stat_scan_tables', 'pg_use_reserved_connections')

  UNION ALL
  SELECT 'role-admin', 'admin', m.member, 'pg_catalog.pg_authid'::regclass, m.role, NULL,
    m.grantor, false, NULL
  FROM membership m
  WHERE m.administers AND m.member = ANY ((SELECT roles FROM holders)::oid[])

  -- Left out: the first superuser's built-in objects, for which their schemas stand; parts of
  -- another object, such as a table's row type; and temporary objects, which are a stock right.
  UNION ALL
  SELECT 'owner', 'owner', o.owner, o.classid, o.objid, NULL, NULL, false, NULL
  FROM ownable o
  WHERE o.owner = ANY ((SELECT roles FROM holders)::oid[])
    AND CASE
      WHEN o.objid < 16384 AND o.owner = 10 THEN o.kind IN ('schema', 'database', 'tablespace')
      WHEN EXISTS (
        SELECT FROM pg_catalog.pg_depend d
        WHERE d.classid = o.classid AND d.objid = o.objid AND d.objsubid = 0
          AND (d.deptype = 'i' OR (d.deptype = 'a' AND o.kind = 'sequence'))
          -- Before 17 a multirange stays behind when its range changes owner.
          AND NOT EXISTS (
            SELECT FROM pg_catalog.pg_type t WHERE o.kind = 'type'
              AND t.tableoid = d.refclassid AND t.oid = d.refobjid AND t.typowner <> o.owner))
        THEN false
      ELSE NOT EXISTS (
        SELECT FROM pg_catalog.pg_depend d JOIN pg_catalog.pg_namespace n ON n.oid = d.refobjid
        WHERE d.classid = o.classid AND d.objid = o.objid AND d.refclassid = n.tableoid
          AND n.nspname LIKE 'pg\_temp%' OFFSET 0)
    END

  -- OFFSET 0 has each grant judged once, not once for every use of the verdict.
  UNION ALL
  SELECT coalesce(judged.rule, 'grant-option'),
    CASE WHEN judged.rule IS NULL THEN 'grant option' ELSE 'grant' END,
    g.holder, g.classid, g.objid, g.spelled, g.grantor, g.grantable, NULL
  FROM granted g, LATERAL (SELECT CASE
    WHEN g.privilege IN ('SELECT', 'TEMPORARY') THEN NULL
    WHEN g.kind = 'table' THEN CASE
      -- UPDATE on pg_settings is only SET.
      WHEN g.objid = 'pg_catalog.pg_settings'::regclass AND g.privilege = 'UPDATE' THEN NULL
      -- GRANT takes rights that the kind of relation has no use for. TRUNCATE on a view is not
      -- one of them: it is enough for LOCK TABLE.
      WHEN EXISTS (
        SELECT FROM pg_catalog.pg_class c
        WHERE c.oid = g.objid AND (
          (c.relkind IN ('v', 'f') AND g.privilege = 'REFERENCES')
          OR (c.relkind = 'm' AND g.privilege <> 'MAINTAIN')))
        THEN NULL
      -- What an extension gives PUBLIC in a schema that is closed to the login, as pg_cron does.
      WHEN g.holder = 0 AND EXISTS (
        SELECT FROM pg_catalog.pg_init_privs i
        JOIN pg_catalog.pg_class c ON c.oid = i.objoid, aclexplode(i.initprivs) a
        WHERE i.objoid = g.objid AND i.classoid = g.classid
          AND a.grantee = 0 AND a.privilege_type = g.privilege
          AND NOT EXISTS (SELECT FROM usable_schema s WHERE s.oid = c.relnamespace))
        THEN 'dormant-grant'
      WHEN g.privilege IN ('TRIGGER', 'REFERENCES') THEN 'table-attach'
      WHEN g.privilege = 'MAINTAIN' THEN 'table-maintain'
      ELSE 'table-write' END
    WHEN g.kind = 'sequence' THEN 'sequence-write'
    WHEN g.kind = 'large object' THEN 'large-object-write'
    WHEN g.kind = 'foreign' THEN 'foreign-usage'
    WHEN g.kind IN ('default f', 'default T') THEN NULL
    WHEN g.kind = 'default n' AND g.privilege = 'USAGE' THEN NULL
    WHEN g.kind LIKE 'default _' THEN 'future-write'
    WHEN g.privilege = 'CREATE' AND g.holder = 0 AND g.kind = 'schema'
      AND g.objid = to_regnamespace('public')
      AND current_setting('server_version_num')::integer < 150000 THEN 'stock-create'
    WHEN g.privilege = 'CREATE' THEN 'create-object'
    WHEN g.privilege = 'ALTER SYSTEM' OR g.kind = 'parameter' THEN 'parameter-write'
    WHEN g.privilege = 'CONNECT' AND EXISTS (
      SELECT FROM pg_catalog.pg_shdepend s JOIN pg_catalog.pg_database d ON d.oid = s.dbid
      WHERE s.dbid = g.objid AND d.datname <> current_database() AND d.datallowconn
        AND s.deptype = 'o' AND s.refobjid = ANY ((SELECT roles FROM holders)::oid[]))
      THEN 'owner-elsewhere'
    -- A function is restricted if initdb or its extension withheld it from PUBLIC.
    WHEN g.kind = 'routine' AND EXISTS (
      SELECT FROM pg_catalog.pg_init_privs i JOIN pg_catalog.pg_proc p ON p.oid = i.objoid
      WHERE i.objoid = g.objid AND i.classoid = g.classid
        AND (p.oid < 16384 OR p.probin IS NOT NULL)
        AND NOT EXISTS (SELECT FROM aclexplode(nullif(i.initprivs, '{}')) a WHERE a.grantee = 0)
        AND NOT p.proname LIKE ANY (ARRAY[
          'pg\_get\_%', 'pg\_ls\_%', 'pg\_show\_%', 'pg\_read\_%file', 'pg\_stat\_file',
          'pg\_config', 'pg\_current\_logfile', 'pg\_%\_file\_rules', 'pg\_%\_file\_mappings',
          'pg\_stat\_have\_stats', 'pg\_replication\_origin\_%progress',
          'pg\_replication\_origin\_oid', 'pg\_replication\_origin\_session\_is\_setup',
          'pg\_buffercache\_%pages', 'pg\_buffercache\_summary', 'pg\_buffercache\_usage\_counts',
          'pg\_freespace', 'pg\_relpages', 'pgstat%', 'pg\_visibility%', 'pg\_check\_frozen',
          'pg\_check\_visible', 'bt\_index\_%check', 'verify\_heapam', 'gin\_index\_check']))
      THEN 'restricted-function'
    END OFFSET 0) judged(rule)
  WHERE judged.rule IS NOT NULL OR g.grantable

  -- A session keeps the value that it began with, so the login's own session counts too.
  UNION ALL
  SELECT 'open-large-objects', 'setting', login.oid, NULL, NULL, NULL, NULL, false,
    jsonb_build_object('kind', 'parameter', 'object', 'lo_compat_privileges')
  FROM login
  WHERE NOT login.rolsuper AND (
    ($1::text IS NULL AND current_setting('lo_compat_privileges')::boolean)
    OR coalesce((
      SELECT split_part(setting, '=', 2)
      FROM pg_catalog.pg_db_role_setting s, unnest(s.setconfig) setting
      WHERE setting LIKE 'lo\_compat\_privileges=%' AND s.setrole IN (0, login.oid)
        AND s.setdatabase IN (0,
          (SELECT oid FROM pg_catalog.pg_database WHERE datname = current_database()))
      ORDER BY s.setrole DESC, s.setdatabase DESC LIMIT 1),
      current_setting('lo_compat_privileges'))::boolean)
)
