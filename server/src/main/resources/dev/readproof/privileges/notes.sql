-- As one object, by relation: a look-up that stays quick whatever the planner guesses.
telling_tables AS MATERIALIZED (
  SELECT jsonb_object_agg(attrelid::text, attnums) AS attnums
  FROM (SELECT attrelid, jsonb_agg(attnum) AS attnums FROM telling_column GROUP BY attrelid) each_table
),

note AS (
  SELECT 'temporary-objects', 'grant', holder, classid, objid, privilege, grantor, grantable,
    NULL::jsonb
  FROM granted
  WHERE privilege = 'TEMPORARY'
    AND objid = (SELECT oid FROM pg_catalog.pg_database WHERE datname = current_database())

  UNION ALL
  SELECT CASE WHEN objid < 16384 THEN 'stock-function' ELSE 'dblink' END,
    'grant', holder, NULL, NULL, 'EXECUTE', grantor, bool_or(grantable),
    jsonb_build_object('kind', 'functions',
      'object', string_agg(DISTINCT proname::text, ', ' ORDER BY proname::text),
      'target', 'ROUTINE ' || string_agg(signature, ', ' ORDER BY signature))
  FROM executable, LATERAL (SELECT (pg_identify_object(classid, objid, 0)).identity) s(signature)
  WHERE (objid < 16384 AND proname IN ('lo_creat', 'lo_create', 'lo_from_bytea',
      'pg_logical_emit_message', 'pg_cancel_backend', 'pg_terminate_backend', 'pg_advisory_lock',
      'pg_advisory_lock_shared', 'pg_try_advisory_lock', 'pg_try_advisory_lock_shared'))
    OR (probin LIKE '%dblink' AND proname IN ('dblink', 'dblink_connect', 'dblink_exec',
      'dblink_open', 'dblink_send_query'))
  GROUP BY 1, holder, grantor

  UNION ALL
  SELECT 'other-database', 'grant', holder, classid, objid, privilege, grantor, grantable, NULL
  FROM granted g
  WHERE privilege = 'CONNECT' AND EXISTS (
    SELECT FROM pg_catalog.pg_shdepend s JOIN pg_catalog.pg_database d ON d.oid = s.dbid
    WHERE s.dbid = g.objid AND d.datname <> current_database() AND d.datallowconn
      AND s.deptype = 'a' AND s.refobjid = ANY ((SELECT roles FROM holders)::oid[]))

  -- A grant on the whole table is mended by granting the other columns, which "keep" lists.
  UNION ALL
  SELECT 'personal-data', 'grant', holder, classid, objid, spelled, grantor, grantable,
    CASE WHEN r.attname IS NULL
      THEN jsonb_build_object('detail', 'has ' || columns.telling, 'keep', columns.others) END
  FROM readable r, LATERAL (
    SELECT string_agg(quote_ident(attname), ', ' ORDER BY attnum) FILTER (WHERE telling),
      string_agg(quote_ident(attname), ', ' ORDER BY attnum) FILTER (WHERE NOT telling)
    FROM pg_catalog.pg_attribute a,
      LATERAL (SELECT (SELECT attnums FROM telling_tables) -> r.objid::text @> to_jsonb(attnum)) t(telling)
    WHERE (SELECT attnums FROM telling_tables) ? r.objid::text
      AND a.attrelid = r.objid AND a.attnum > 0 AND NOT a.attisdropped
      AND a.attname = coalesce(r.attname, a.attname)
  ) columns(telling, others)
  WHERE columns.telling IS NOT NULL
)
