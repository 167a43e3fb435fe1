-- Every object that has an owner, with its access list. pg_shdepend would be shorter, but it
-- records nothing for PUBLIC, the predefined roles or the first superuser.
securable(classid, objid, kind, owner, acl) AS NOT MATERIALIZED (
  SELECT tableoid, oid, CASE relkind WHEN 'S' THEN 'sequence' ELSE 'table' END, relowner, relacl
  FROM pg_catalog.pg_class WHERE relkind NOT IN ('i', 'I', 't', 'c') AND relpersistence <> 't'
  UNION ALL SELECT tableoid, oid, 'routine', proowner, proacl FROM pg_catalog.pg_proc
  UNION ALL SELECT tableoid, oid, 'type', typowner, typacl FROM pg_catalog.pg_type
  UNION ALL SELECT tableoid, oid, 'schema', nspowner, nspacl FROM pg_catalog.pg_namespace
  UNION ALL SELECT tableoid, oid, 'database', datdba, coalesce(datacl, acldefault('d', datdba))
    FROM pg_catalog.pg_database
  UNION ALL SELECT tableoid, oid, 'tablespace', spcowner, spcacl FROM pg_catalog.pg_tablespace
  UNION ALL SELECT tableoid, oid, 'language', lanowner, lanacl FROM pg_catalog.pg_language
  UNION ALL SELECT tableoid, oid, 'foreign', fdwowner, fdwacl
    FROM pg_catalog.pg_foreign_data_wrapper
  UNION ALL SELECT tableoid, oid, 'foreign', srvowner, srvacl FROM pg_catalog.pg_foreign_server
  UNION ALL SELECT 'pg_catalog.pg_largeobject'::regclass::oid, oid, 'large object', lomowner, lomacl
    FROM pg_catalog.pg_largeobject_metadata
),

ownable(classid, objid, kind, owner) AS NOT MATERIALIZED (
  SELECT classid, objid, kind, owner FROM securable
  UNION ALL SELECT tableoid, oid, '', collowner FROM pg_catalog.pg_collation
  UNION ALL SELECT tableoid, oid, '', conowner FROM pg_catalog.pg_conversion
  UNION ALL SELECT tableoid, oid, '', evtowner FROM pg_catalog.pg_event_trigger
  UNION ALL SELECT tableoid, oid, '', extowner FROM pg_catalog.pg_extension
  UNION ALL SELECT tableoid, oid, '', opcowner FROM pg_catalog.pg_opclass
  UNION ALL SELECT tableoid, oid, '', oprowner FROM pg_catalog.pg_operator
  UNION ALL SELECT tableoid, oid, '', opfowner FROM pg_catalog.pg_opfamily
  UNION ALL SELECT tableoid, oid, '', pubowner FROM pg_catalog.pg_publication
  UNION ALL SELECT tableoid, oid, '', stxowner FROM pg_catalog.pg_statistic_ext
  UNION ALL SELECT tableoid, oid, '', cfgowner FROM pg_catalog.pg_ts_config
  UNION ALL SELECT tableoid, oid, '', dictowner FROM pg_catalog.pg_ts_dict
  -- Not every version lets every login read the oids in pg_subscription.
  UNION ALL SELECT classid, objid, '', refobjid FROM pg_catalog.pg_shdepend
    WHERE classid = 'pg_catalog.pg_subscription'::regclass AND deptype = 'o'
),

-- pg_parameter_acl came with 15, and a query that names a missing table does not parse. So this
-- one is given as text, and runs only where the table exists and has ever held a row.
-- No name passes through the XML, which cannot hold every byte that a name can.
parameter_acl AS (
  SELECT p.* FROM XMLTABLE('/table/row' PASSING (
    CASE WHEN pg_relation_size(to_regclass('pg_catalog.pg_parameter_acl')) > 0 THEN query_to_xml(
      -- Anyone may SET a user parameter, and track_* only gather statistics.
      'SELECT p.tableoid AS classid, p.oid, a.*,
         context = ''user'' OR starts_with(parname, ''track_'') AS free
       FROM pg_catalog.pg_parameter_acl p
       LEFT JOIN pg_catalog.pg_settings s ON lower(s.name) = parname,
       aclexplode(nullif(paracl, ''{}'')) a', false, false, '')
    END) COLUMNS classid oid, oid oid, free boolean,
      grantee oid, grantor oid, privilege_type text, is_grantable boolean) p
),

-- One row for each privilege that the login can use. An owner's own entries are left to the rule
-- on ownership. The grantor is kept where it is not the owner, since only it can revoke.
granted AS MATERIALIZED (
  SELECT o.classid, o.objid, o.kind, o.attname, a.grantee AS holder, a.privilege_type AS privilege,
    a.privilege_type || coalesce(' (' || quote_ident(o.attname) || ')', '') AS spelled,
    nullif(a.grantor, o.owner) AS grantor, a.is_grantable AS grantable
  FROM (
    SELECT *, NULL::name AS attname FROM securable WHERE acl IS NOT NULL
    UNION ALL
    SELECT c.tableoid, c.oid, 'table', c.relowner, attacl, attname
    FROM pg_catalog.pg_attribute JOIN pg_catalog.pg_class c ON c.oid = attrelid
    WHERE attacl IS NOT NULL AND NOT attisdropped AND c.relpersistence <> 't'
    UNION ALL
    SELECT classid, oid, CASE WHEN free THEN 'free parameter' ELSE 'parameter' END, 10::oid,
      ARRAY[makeaclitem(grantee, grantor, privilege_type, is_grantable)], NULL
    FROM parameter_acl
    UNION ALL
    SELECT tableoid, oid, 'default ' || defaclobjtype::text, defaclrole, defaclacl, NULL
    FROM pg_catalog.pg_default_acl
  ) o, aclexplode(nullif(o.acl, '{}')) a
  WHERE a.grantee = ANY ((SELECT roles FROM holders)::oid[]) AND a.grantee <> o.owner
)
