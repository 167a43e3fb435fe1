-- The functions that the login can call, less the built-in ones. A function is opaque unless its
-- body is SQL or PL/pgSQL, or it is a built-in under another name.
callable AS MATERIALIZED (
  SELECT r.*, p.pronargs, x.oid AS extension, x.extname,
    l.lanname NOT IN ('sql', 'plpgsql', 'internal') AS opaque, l.lanname,
    CASE WHEN l.lanname = 'c' THEN p.prosrc END AS symbol
  FROM routine r
  JOIN pg_catalog.pg_proc p ON p.oid = r.objid
  JOIN pg_catalog.pg_language l ON l.oid = p.prolang
  LEFT JOIN pg_catalog.pg_depend d ON d.classid = r.classid AND d.objid = r.objid AND d.deptype = 'e'
  LEFT JOIN pg_catalog.pg_extension x ON x.oid = d.refobjid
  WHERE r.objid >= 16384 AND NOT r.dormant
    AND 'pg_catalog.internal'::regtype <> ALL (p.proargtypes)
),

-- Reviewed code is listed too. UnreviewedCode leaves it out.
unread_code AS (
  SELECT 'unreviewed-extension', 'extension', holder, 'pg_catalog.pg_extension'::regclass::oid,
    extension, NULL::text, NULL::oid, false,
    jsonb_build_object(
      'detail', 'has the opaque functions '
        || string_agg(DISTINCT quote_ident(proname), ', ' ORDER BY quote_ident(proname))
          FILTER (WHERE opaque),
      'code', jsonb_build_object('extension', extname, 'argumentCount', 0))
  FROM callable WHERE extension IS NOT NULL
  GROUP BY holder, extension, extname

  UNION ALL
  SELECT 'opaque-function', 'grant', holder, classid, objid, 'EXECUTE', grantor, grantable,
    jsonb_build_object(
      'detail', 'is written in ' || quote_ident(lanname),
      'code', jsonb_build_object(
        'extension', extname, 'library', regexp_replace(probin, '^.*/|[.](so|dll|dylib)$', '', 'g'),
        'function', proname, 'argumentCount', pronargs, 'symbol', symbol))
  FROM callable WHERE opaque
)
