-- The owner and a hash of each function and relation named in the JSON array $1, and of each set
-- of overloads in $2. The hash covers the user's functions and views that the code names, however
-- indirectly. It goes by words, so it covers too much rather than too little. The owner is apart,
-- so that one hash serves a disposable database and a live one.
WITH RECURSIVE
own_object AS MATERIALIZED (
  SELECT tableoid AS classid, oid AS objid, proname AS name FROM pg_catalog.pg_proc WHERE oid >= 16384
  UNION ALL
  SELECT tableoid, oid, relname FROM pg_catalog.pg_class WHERE oid >= 16384 AND relkind = 'v'
),

-- An extension's code is not the user's, and changes with its version.
by_word AS MATERIALIZED (
  SELECT coalesce(jsonb_object_agg(word, objects), '{}') AS objects
  FROM (
    SELECT coalesce(substring(lower(name) FROM '\w+'), '') AS word,
      jsonb_agg(jsonb_build_array(classid, objid)) AS objects
    FROM own_object o
    WHERE NOT EXISTS (
      SELECT FROM pg_catalog.pg_depend d
      WHERE d.classid = o.classid AND d.objid = o.objid AND d.deptype = 'e')
    GROUP BY 1
  ) grouped
),

root(name, owner, classid, objid) AS (
  SELECT * FROM (
    SELECT named.identity, p.proowner, p.tableoid, p.oid
    FROM pg_catalog.pg_proc p, pg_identify_object(p.tableoid, p.oid, 0) named
    WHERE p.oid >= 16384 OR p.prosecdef
    UNION ALL
    SELECT format('%I.%I', n.nspname, c.relname), c.relowner, c.tableoid, c.oid
    FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')
  ) object(name)
  WHERE name IN (SELECT json_array_elements_text($1::text::json))
    -- A finding may spell such a name with escapes.
    OR (strpos($1::text, 'U&') > 0 AND name ~ '[^ -~]')
  UNION ALL
  SELECT wanted.key, p.proowner, p.tableoid, p.oid
  FROM json_to_recordset($2::text::json) wanted(key text, schema name, name name)
  JOIN pg_catalog.pg_namespace n ON n.nspname = wanted.schema
  JOIN pg_catalog.pg_proc p ON p.pronamespace = n.oid AND p.proname = wanted.name
),

-- Each object comes twice: first without its code, as it is found, and then with it. A table's
-- code is its policies and triggers.
reached(root, owner, is_function, classid, objid, code) AS (
  SELECT name COLLATE "C", owner, classid = 'pg_catalog.pg_proc'::regclass, classid, objid,
    NULL::text COLLATE "C"
  FROM root
  UNION
  SELECT r.root, r.owner, r.is_function, next.classid, next.objid, next.code COLLATE "C"
  FROM reached r, LATERAL (
    SELECT r.classid, r.objid, coalesce(
      (SELECT concat_ws(' ', aggfnoid, aggtransfn, aggfinalfn, aggcombinefn, aggmtransfn,
          aggminvtransfn, aggmfinalfn, agginitval)
        FROM pg_catalog.pg_aggregate
        WHERE r.classid = 'pg_catalog.pg_proc'::regclass AND aggfnoid = r.objid),
      CASE r.classid WHEN 'pg_catalog.pg_proc'::regclass THEN pg_get_functiondef(r.objid)
        ELSE pg_get_viewdef(r.objid) END,
      (SELECT concat(relrowsecurity, relforcerowsecurity, ARRAY(
          SELECT concat_ws(' ', polcmd, polpermissive, pg_get_expr(polqual, polrelid),
            ARRAY(SELECT role::regrole::text COLLATE "C" FROM unnest(polroles) role ORDER BY 1)) COLLATE "C"
          FROM pg_catalog.pg_policy WHERE polrelid = c.oid
          UNION ALL
          SELECT pg_get_triggerdef(oid) FROM pg_catalog.pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal
          ORDER BY 1))
        FROM pg_catalog.pg_class c WHERE c.tableoid = r.classid AND c.oid = r.objid))
    WHERE r.code IS NULL
    UNION ALL
    SELECT (object ->> 0)::oid, (object ->> 1)::oid, NULL
    FROM by_word, regexp_split_to_table(lower(r.code COLLATE "default"), '\W+') word,
      jsonb_array_elements(by_word.objects -> word) object
  ) next(classid, objid, code)
)

-- From a function, a view only leads to more functions: PostgreSQL's versions print the same view in
-- different ways.
SELECT coalesce(json_agg(json_build_object('name', root, 'owner', owner::regrole, 'hash', hash)), '[]')
FROM (
  SELECT root, min(owner) AS owner,
    'sha256:' || encode(sha256(convert_to(string_agg(text, '' ORDER BY text), 'UTF8')), 'hex') AS hash
  FROM reached, replace(code, E'\r\n', E'\n') text
  WHERE (classid = 'pg_catalog.pg_proc'::regclass OR NOT is_function) AND code IS NOT NULL
  GROUP BY root
) hashed
