-- The state of the cluster, as (facet, subject, value). Names stand for object ids, so a database
-- that was built again compares equal. Objects from initdb have ids below 16384; a change to one
-- of those is seen as a commit in the WAL.
WITH relations AS MATERIALIZED (
  SELECT c.*, c.oid::regclass::text AS name FROM pg_class c WHERE c.oid >= 16384 AND c.relkind <> 't'
    AND c.relnamespace <> 'pg_toast'::regnamespace
)
SELECT 'rows', 'rows of ' || name, split_part(query_to_xml(format(
    $$SELECT format('|%%s rows, checksum %%s|', count(*), left(md5(sum(hashtextextended(ROW(t.*)::text, 0))::text), 12)) FROM ONLY %s t$$,
    name), false, true, '')::text, '|', 2)
  FROM relations WHERE relkind IN ('r', 'm') AND relpersistence <> 't' AND relispopulated
UNION ALL SELECT 'sequences', 'sequence ' || name, coalesce('last value ' || pg_sequence_last_value(oid), 'not called')
  FROM relations WHERE relkind = 'S' AND relpersistence <> 't'

UNION ALL SELECT 'catalog', 'relation ' || name, concat_ws(', ',
    CASE relkind WHEN 'r' THEN 'table' WHEN 'p' THEN 'partitioned table' WHEN 'f' THEN 'foreign table' WHEN 'v' THEN 'view'
      WHEN 'm' THEN 'materialized view' WHEN 'S' THEN 'sequence' WHEN 'i' THEN 'index' WHEN 'I' THEN 'partitioned index'
      WHEN 'c' THEN 'composite type' ELSE relkind::text END,
    CASE relpersistence WHEN 'u' THEN 'unlogged' WHEN 't' THEN 'temporary' END,
    'owned by ' || relowner::regrole, 'grants ' || relacl::text, 'options ' || reloptions::text,
    CASE WHEN relrowsecurity THEN 'row-level security on' END, CASE WHEN relforcerowsecurity THEN 'forced on its owner' END,
    CASE WHEN NOT relispopulated THEN 'not populated' END)
  FROM relations
UNION ALL SELECT 'catalog', 'planner statistics of ' || name,
    format('%s rows, %s columns', coalesce(nullif(reltuples, -1)::text, 'unknown'), (SELECT count(*) FROM pg_statistic WHERE starelid = r.oid))
  FROM relations r WHERE relkind = 'r'
UNION ALL SELECT 'catalog', 'columns of ' || name,
    (SELECT string_agg(concat_ws(' ', attname, format_type(atttypid, atttypmod), CASE WHEN attnotnull THEN 'not null' END,
       CASE WHEN atthasdef THEN 'with a default' END, 'grants ' || attacl::text), ', ' ORDER BY attnum)
     FROM pg_attribute WHERE attrelid = r.oid AND attnum > 0)
  FROM relations r WHERE relkind NOT IN ('i', 'S')
UNION ALL SELECT 'catalog', format('constraint %s on %s', conname, conrelid::regclass), concat_ws(', ',
    CASE contype WHEN 'p' THEN 'primary key' WHEN 'f' THEN 'foreign key' WHEN 'u' THEN 'unique' WHEN 'c' THEN 'check'
      WHEN 'n' THEN 'not null' WHEN 'x' THEN 'exclusion' WHEN 't' THEN 'trigger' ELSE contype::text END,
    'on the columns numbered ' || conkey::text,
    'on delete ' || CASE confdeltype WHEN 'a' THEN 'no action' WHEN 'r' THEN 'restrict' WHEN 'c' THEN 'cascade'
      WHEN 'n' THEN 'set null' WHEN 'd' THEN 'set default' END)
  FROM pg_constraint WHERE oid >= 16384
UNION ALL SELECT 'catalog', 'function ' || oid::regprocedure,
    concat_ws(', ', 'owned by ' || proowner::regrole, CASE provolatile WHEN 'i' THEN 'immutable' WHEN 's' THEN 'stable' ELSE 'volatile' END,
      CASE WHEN prosecdef THEN 'security definer' END, 'grants ' || proacl::text, 'settings ' || proconfig::text,
      'body checksum ' || md5(prosrc))
  FROM pg_proc WHERE oid >= 16384 AND pronamespace IS DISTINCT FROM (SELECT to_regnamespace('extensions'))
UNION ALL SELECT 'catalog', 'triggers on ' || tgrelid::regclass,
    string_agg(concat(tgfoid::regproc, CASE tgenabled WHEN 'D' THEN ' (disabled)' WHEN 'R' THEN ' (on a replica)'
      WHEN 'A' THEN ' (always)' END), ', ' ORDER BY tgfoid, tgenabled)
  FROM pg_trigger WHERE oid >= 16384 GROUP BY tgrelid
UNION ALL SELECT 'catalog', format('policy %s on %s', polname, polrelid::regclass), pg_get_expr(polqual, polrelid)
  FROM pg_policy WHERE oid >= 16384
UNION ALL SELECT 'catalog', format('rule %s on %s', rulename, ev_class::regclass),
    CASE ev_type WHEN '1' THEN 'on SELECT' WHEN '2' THEN 'on UPDATE' WHEN '3' THEN 'on INSERT' ELSE 'on DELETE' END
  FROM pg_rewrite WHERE oid >= 16384
UNION ALL SELECT 'catalog', 'type ' || oid::regtype, CASE typtype WHEN 'd' THEN 'domain' WHEN 'e' THEN 'enum' ELSE 'range' END
  FROM pg_type WHERE oid >= 16384 AND typtype IN ('d', 'e', 'r')
UNION ALL SELECT 'catalog', 'comment on ' || pg_describe_object(classoid, objoid, objsubid), description
  FROM pg_description WHERE objoid >= 16384
UNION ALL SELECT 'catalog', 'schema ' || nspname, concat_ws(', ', 'owned by ' || nspowner::regrole, 'grants ' || nspacl::text)
  FROM pg_namespace WHERE nspname NOT LIKE 'pg\_%'
UNION ALL SELECT 'catalog', 'database ' || datname, concat_ws(', ', 'owned by ' || datdba::regrole,
    'connection limit ' || nullif(datconnlimit, -1), 'grants ' || datacl::text)
  FROM pg_database
UNION ALL SELECT 'catalog', 'extension ' || extname, 'version ' || extversion FROM pg_extension
UNION ALL SELECT 'catalog', 'publication ' || pubname, CASE WHEN puballtables THEN 'of all tables' ELSE 'of some tables' END FROM pg_publication
UNION ALL SELECT 'catalog', 'event trigger ' || evtname, evtevent FROM pg_event_trigger
UNION ALL SELECT 'catalog', concat_ws(' ', 'default privileges of', defaclrole::regrole, 'in ' || nullif(defaclnamespace, 0)::regnamespace, 'for',
    CASE defaclobjtype WHEN 'r' THEN 'tables' WHEN 'S' THEN 'sequences' WHEN 'f' THEN 'functions' WHEN 'T' THEN 'types'
      WHEN 'n' THEN 'schemas' WHEN 'L' THEN 'large objects' ELSE defaclobjtype::text END), defaclacl::text
  FROM pg_default_acl

UNION ALL SELECT 'roles', 'role ' || rolname, concat_ws(', ', CASE WHEN rolcanlogin THEN 'LOGIN' ELSE 'NOLOGIN' END,
    CASE WHEN rolsuper THEN 'SUPERUSER' END, CASE WHEN rolcreaterole THEN 'CREATEROLE' END, CASE WHEN rolcreatedb THEN 'CREATEDB' END,
    CASE WHEN rolreplication THEN 'REPLICATION' END, CASE WHEN rolbypassrls THEN 'BYPASSRLS' END,
    'connection limit ' || nullif(rolconnlimit, -1), 'password checksum ' || left(md5(rolpassword), 6))
  FROM pg_authid WHERE rolname NOT LIKE 'pg\_%'
UNION ALL SELECT 'roles', format('membership of %s in %s', member::regrole, roleid::regrole), 'granted' FROM pg_auth_members
UNION ALL SELECT 'roles', format('settings of %s in %s', coalesce('role ' || nullif(setrole, 0)::regrole, 'every role'),
    coalesce((SELECT 'database ' || datname FROM pg_database WHERE oid = setdatabase), 'every database')), setconfig::text
  FROM pg_db_role_setting

UNION ALL SELECT 'large-objects', 'large object ' || oid, 'checksum ' || md5(lo_get(oid)) FROM pg_largeobject_metadata
UNION ALL SELECT 'locks', format('%s lock on %s', locktype, coalesce(relation::regclass::text, objid::text)), mode
  FROM pg_locks WHERE pid IS DISTINCT FROM pg_backend_pid()
    AND (locktype = 'advisory' OR locktype = 'relation' AND mode <> 'AccessShareLock')
UNION ALL SELECT 'locks', 'prepared transaction ' || gid, 'waiting' FROM pg_prepared_xacts
UNION ALL SELECT 'replication', 'replication slot ' || slot_name, slot_type FROM pg_replication_slots
UNION ALL SELECT 'replication', 'replication origin ' || roname, 'present' FROM pg_replication_origin
UNION ALL SELECT 'statistics', 'last reset of the database statistics', pg_stat_get_db_stat_reset_time(oid)::text
  FROM pg_database WHERE datname = current_database()
UNION ALL SELECT 'statistics', 'last reset of the background writer statistics', pg_stat_get_bgwriter_stat_reset_time()::text
UNION ALL SELECT 'configuration', 'last load of the configuration', pg_conf_load_time()::text
UNION ALL SELECT 'files', 'file ' || file, 'present' FROM pg_ls_dir('.') AS file
UNION ALL SELECT 'files', 'contents of postgresql.auto.conf', pg_read_file('postgresql.auto.conf')
