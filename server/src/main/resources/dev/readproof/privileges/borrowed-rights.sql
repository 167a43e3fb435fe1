-- A function with no access list is open to PUBLIC.
executable AS MATERIALIZED (
  SELECT p.tableoid AS classid, p.oid AS objid, g.holder, g.grantor, g.grantable,
    p.proname, p.pronamespace, p.prokind, p.prosecdef, p.prorettype, p.probin
  FROM (
    SELECT objid, holder, grantor, grantable FROM granted WHERE kind = 'routine'
    UNION ALL
    SELECT oid, 0, NULL, false FROM pg_catalog.pg_proc
    WHERE proacl IS NULL AND EXISTS (SELECT FROM holders)
  ) g JOIN pg_catalog.pg_proc p ON p.oid = g.objid
),

-- Without USAGE on its schema a function cannot be named, but a view, an operator or another
-- function can still lead to it. If nothing does, the right to run it is dormant.
routine AS NOT MATERIALIZED (
  SELECT e.*,
    NOT EXISTS (SELECT FROM usable_schema s WHERE s.oid = e.pronamespace) AND NOT EXISTS (
      SELECT FROM pg_catalog.pg_depend d
      WHERE d.refclassid = e.classid AND d.refobjid = e.objid
        AND d.classid <> 'pg_catalog.pg_trigger'::regclass) AS dormant
  FROM executable e
),

readable AS MATERIALIZED (
  SELECT classid, objid, attname, holder, spelled, grantor, grantable FROM granted
  WHERE kind = 'table' AND privilege = 'SELECT'
  UNION ALL
  SELECT c.tableoid, c.oid, NULL, reach.role, 'SELECT', NULL, false
  FROM reach, pg_catalog.pg_class c
  WHERE reach.role = to_regrole('pg_read_all_data')
    AND c.relkind IN ('r', 'p', 'v', 'm', 'f') AND c.relpersistence <> 't'
),

-- What the login can do, or see, with someone else's rights.
borrowed_right AS (
  SELECT CASE
      WHEN e.dormant THEN 'dormant-grant'
      WHEN runs.definer IS NOT NULL THEN 'security-definer'
      ELSE 'untrusted-function' END,
    'grant', e.holder, e.classid, e.objid, 'EXECUTE', e.grantor, e.grantable,
    jsonb_build_object('detail',
      coalesce('runs as ' || runs.definer::regrole::text, runs.untrusted))
  FROM routine e,
  -- An aggregate calls its support functions whether or not the caller may, restricted ones too.
  LATERAL (
    SELECT min(p.proowner) FILTER (WHERE p.prosecdef),
      min(CASE WHEN p.oid = e.objid THEN 'is written in ' || quote_ident(l.lanname)
        ELSE 'calls ' || p.oid::regprocedure::text END
      ) FILTER (WHERE NOT l.lanpltrusted AND p.prokind <> 'a' AND (
        p.oid >= 16384 AND NOT EXISTS (
          SELECT FROM pg_catalog.pg_depend d
          WHERE NOT l.lanispl AND d.classid = e.classid AND d.objid = p.oid
            AND d.deptype IN ('e', 'i'))
        OR p.oid <> e.objid AND EXISTS (
          SELECT FROM pg_catalog.pg_init_privs i WHERE i.objoid = p.oid AND i.classoid = e.classid
            AND NOT EXISTS (SELECT FROM aclexplode(nullif(i.initprivs, '{}')) WHERE grantee = 0))))
    FROM pg_catalog.pg_proc p JOIN pg_catalog.pg_language l ON l.oid = p.prolang
    WHERE p.oid = ANY (e.objid || (
      SELECT ARRAY[aggtransfn, aggfinalfn, aggcombinefn, aggmtransfn, aggminvtransfn,
        aggmfinalfn]::oid[]
      FROM pg_catalog.pg_aggregate WHERE e.prokind = 'a' AND aggfnoid = e.objid))
  ) runs(definer, untrusted)
  WHERE (e.objid >= 16384 OR e.prosecdef) AND e.prorettype <> 'pg_catalog.event_trigger'::regtype
    -- Older PostGIS, such as 3.3, reads a table's bounding box from the statistics this way.
    AND NOT (e.proname = 'st_estimatedextent' AND coalesce(e.probin, '') LIKE '%postgis%')
    AND (runs.definer IS NOT NULL OR runs.untrusted IS NOT NULL)

  UNION ALL
  SELECT 'server-file-read', 'grant', holder, classid, objid, 'EXECUTE', grantor, grantable, NULL
  FROM executable
  WHERE proname IN ('pg_read_file', 'pg_read_binary_file') AND objid < 16384
    OR proname LIKE 'pg\_get\_wal\_%' AND probin LIKE '%pg\_walinspect'

  UNION ALL
  SELECT 'user-mapping', 'mapping', m.umuser, 'pg_catalog.pg_foreign_server'::regclass, m.srvid,
    NULL, NULL, false, NULL
  FROM pg_catalog.pg_user_mappings m
  WHERE (m.umuser = 0 OR m.umuser IN (SELECT role FROM reach WHERE assumed)) AND EXISTS (
    SELECT FROM reach
    WHERE has_server_privilege(reach.role, m.srvid, 'USAGE') OR EXISTS (
      SELECT FROM pg_catalog.pg_foreign_table t
      WHERE t.ftserver = m.srvid AND has_any_column_privilege(reach.role, t.ftrelid, 'SELECT')))

  UNION ALL
  SELECT 'row-security-gap', 'grant', holder, classid, objid, spelled, grantor, grantable,
    jsonb_build_object('detail', gaps.reasons ->> objid::text)
  FROM readable, row_security_gaps gaps
  WHERE gaps.reasons ->> objid::text IS NOT NULL

  -- Every login may read all but one column of pg_subscription.
  UNION ALL
  SELECT 'catalog-secrets', 'grant', holder, classid, objid, spelled, grantor, grantable,
    jsonb_build_object('detail', 'holds ' || holds)
  FROM readable JOIN (VALUES
    ('pg_authid', 'password verifiers'),
    ('pg_shadow', 'password verifiers'),
    ('pg_user_mapping', 'passwords for other servers'),
    ('pg_subscription', 'passwords for other servers'),
    ('pg_statistic', 'samples of every column, whatever the grants and policies say'),
    ('pg_statistic_ext_data', 'samples of every column, whatever the grants and policies say'),
    ('pg_largeobject', 'every large object')
  ) secret(name, holds) ON objid = to_regclass('pg_catalog.' || name)
  WHERE objid < 16384 AND (name <> 'pg_subscription' OR coalesce(attname, 'subconninfo') = 'subconninfo')
)
