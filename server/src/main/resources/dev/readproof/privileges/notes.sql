-- Column names, in any of the usual spellings, that suggest personal data or secrets.
-- OFFSET 0 keeps the planner from running the pattern before the DISTINCT.
telling_names AS MATERIALIZED (
  SELECT array_agg(attname) AS names
  FROM (SELECT DISTINCT attname FROM pg_catalog.pg_attribute WHERE attnum > 0 OFFSET 0) each_once
  WHERE lower(regexp_replace(attname, '([a-z0-9]) ?([A-Z])| ', '\1_\2', 'g')) ~ (
    '(^|_)((rol)?passw(or)?d|pwd|secret|token|(api|private|access)_?key|credentials?'
    '|e_?mail|(tele)?phone|mobile|address2?|post(al)?_?code|zip_?code|(first|last|full|sur)_?name'
    '|birth(_?date|day)?|dob|ssn|social_security|passport|(national|tax)_?id|nhs_?number|mrn'
    '|diagnosis|salary|iban|card_?number|credit_?card|cvv)($|_)')
    AND attname !~ '(_at|At|_count|Count|[aA]ddress_?[iI]d)$'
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
  FROM readable r, telling_names, LATERAL (
    SELECT
      string_agg(quote_ident(attname), ', ' ORDER BY attnum) FILTER (WHERE attname = ANY (names)),
      string_agg(quote_ident(attname), ', ' ORDER BY attnum) FILTER (WHERE attname <> ALL (names))
    FROM pg_catalog.pg_attribute a
    WHERE a.attrelid = r.objid AND a.attnum > 0 AND NOT a.attisdropped
      AND a.attname = coalesce(r.attname, a.attname)
  ) columns(telling, others)
  WHERE columns.telling IS NOT NULL
    AND (r.objid >= 16384 OR r.objid = 'pg_catalog.pg_authid'::regclass)
)
