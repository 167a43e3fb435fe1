-- The functions of extensions that SQL can call.
SELECT x.extname, p.pronamespace::regnamespace, p.proname,
  CASE WHEN l.lanname = 'c' THEN p.prosrc END,
  array_to_string(p.proargtypes::regtype[], ','),
  (SELECT string_agg(coalesce(name, ''), ',' ORDER BY place)
   FROM unnest(p.proargnames, p.proargmodes) WITH ORDINALITY a(name, mode, place)
   WHERE coalesce(mode, 'i') IN ('i', 'b', 'v')),
  p.provariadic <> 0 AND p.provariadic <> '"any"'::regtype,
  CASE WHEN p.prokind = 'w' THEN 'WINDOW'
    WHEN p.prorettype = 'record'::regtype AND p.proallargtypes IS NULL THEN 'RECORD'
    ELSE 'PLAIN' END
FROM pg_proc p
JOIN pg_language l ON l.oid = p.prolang
JOIN pg_depend d ON d.classid = p.tableoid AND d.objid = p.oid AND d.deptype = 'e'
JOIN pg_extension x ON x.oid = d.refobjid
WHERE 'internal'::regtype <> ALL (p.proargtypes)
ORDER BY x.extname, p.proname, p.oid
