-- Functions, procedures and aggregates under a scope.

-- The types of its arguments are part of a routine's name.
scope_routines AS NOT MATERIALIZED (
  SELECT p.* FROM pg_catalog.pg_proc p
  WHERE CASE WHEN
    -- include open-routine
    THEN NOT EXISTS (
      SELECT FROM unnest(p.proargtypes::oid[]) type
      WHERE NOT (type < 16384 OR type IN (TABLE scope_types) OR type IN (TABLE scope_row_types))) END);

-- The names that a body kept as text must not hold. A namesake inside the scope does not clear one, as the
-- search path decides at run time which is meant.
scope_outside_names (name) AS MATERIALIZED (
  SELECT lower(n.nspname) FROM pg_catalog.pg_namespace n WHERE NOT scope.shown ? n.oid::regnamespace::text AND
    -- include user-schema
  UNION
  SELECT lower(c.relname) FROM pg_catalog.pg_class c
  WHERE c.oid >= 16384 AND c.relkind IN ('r', 'p', 'v', 'm', 'f', 'S') AND c.relpersistence <> 't' AND CASE c.relkind
    WHEN 'S' THEN NOT EXISTS (SELECT FROM scope_sequences s WHERE s.oid = c.oid OFFSET 0)
    ELSE NOT
      -- include open-relation
    END
  UNION
  SELECT lower(name COLLATE "C") FROM jsonb_object_keys(scope.column_names) name
  UNION
  SELECT lower(a.attname) FROM scope_tables c
  CROSS JOIN LATERAL (SELECT a.attname FROM scope_closed_columns a WHERE a.attrelid = c.oid OFFSET 0) a
  WHERE NOT has_table_privilege(c.oid, 'SELECT')
  UNION
  SELECT lower(p.proname) FROM pg_catalog.pg_proc p
  WHERE p.oid >= 16384 AND NOT
    -- include open-routine
    AND NOT EXISTS (SELECT FROM pg_catalog.pg_proc own WHERE own.proname = p.proname AND own.oid::int8 < 16384 OFFSET 0)
  UNION
  SELECT lower((SELECT y.typname FROM pg_catalog.pg_type y WHERE y.oid = t.oid))
  FROM scope_own_types t WHERE t.oid NOT IN (TABLE scope_types));

-- Those that are not one word, without their quotes.
scope_outside_odd_names AS MATERIALIZED (
  SELECT translate(name, '"''', '') AS name FROM scope_outside_names WHERE name ~ '[^a-z0-9_]');

-- A body that is withheld is empty, as one that is kept as a tree is. pg_get_functiondef tells them apart.
-- A trigger's function reads the columns of its table without naming the table.
pg_proc AS NOT MATERIALIZED (
  SELECT p.oid, p.proname, p.pronamespace, p.proowner, p.prolang, p.prokind, p.prosecdef, p.proleakproof, p.proisstrict,
    p.proretset, p.provolatile, p.proparallel, p.pronargs, p.proargtypes, p.proacl,
    CASE WHEN signature.shown THEN p.prorettype ELSE 'pg_catalog.unknown'::regtype::oid END AS prorettype,
    CASE WHEN signature.shown THEN p.proallargtypes END AS proallargtypes,
    CASE WHEN body.shown THEN p.prosrc ELSE '' END AS prosrc,
    ARRAY(SELECT written.text FROM unnest(p.proconfig) written (text) WHERE NOT
      -- include names-outside
    ) AS proconfig,
    signature.shown AS shows_signature, body.shown AS shows_body
  FROM scope_routines p
  CROSS JOIN LATERAL (
    SELECT NOT coalesce(scope.column_names ?| p.proargnames, false) AND NOT EXISTS (
      SELECT FROM scope_leaving l WHERE l.classid = 'pg_catalog.pg_proc'::regclass AND l.objid = p.oid
        AND (p.pronargdefaults > 0 OR l.refclassid = 'pg_catalog.pg_type'::regclass) OFFSET 0) AS shown) signature
  CROSS JOIN LATERAL (SELECT CASE p.prosrc WHEN '' THEN pg_catalog.pg_get_functiondef(p.oid) ELSE p.prosrc END AS text) written
  CROSS JOIN LATERAL (
    SELECT NOT EXISTS (SELECT FROM scope_leaving l WHERE l.classid = 'pg_catalog.pg_proc'::regclass AND l.objid = p.oid OFFSET 0)
      AND NOT (p.prorettype = 'pg_catalog.trigger'::regtype AND p.oid IN (
        SELECT t.tgfoid FROM pg_catalog.pg_trigger t
        WHERE NOT t.tgisinternal AND NOT EXISTS (SELECT FROM scope_tables c WHERE c.oid = t.tgrelid OFFSET 0)))
      AND NOT
        -- include names-outside
      AS shown) body);

pg_aggregate AS NOT MATERIALIZED (
  SELECT g.* FROM pg_catalog.pg_aggregate g
  WHERE EXISTS (SELECT FROM pg_proc p WHERE p.oid = g.aggfnoid AND p.shows_body OFFSET 0));

pg_get_functiondef (scope_argument, scope_result) AS NOT MATERIALIZED (
  SELECT p.oid, CASE
    WHEN p.shows_signature AND p.shows_body AND p.proconfig = (
      SELECT coalesce(whole.proconfig, '{}') FROM pg_catalog.pg_proc whole WHERE whole.oid = p.oid)
    THEN pg_catalog.pg_get_functiondef(p.oid) ELSE (TABLE scope_withheld) END
  FROM pg_proc p);

pg_get_function_arguments (scope_argument, scope_result) AS NOT MATERIALIZED (
  SELECT p.oid, CASE WHEN p.shows_signature THEN pg_catalog.pg_get_function_arguments(p.oid)
    ELSE oidvectortypes(p.proargtypes) END
  FROM pg_proc p);

pg_get_function_result (scope_argument, scope_result) AS NOT MATERIALIZED (
  SELECT p.oid, CASE WHEN p.shows_signature
    THEN pg_catalog.pg_get_function_result(p.oid) ELSE (TABLE scope_withheld) END
  FROM pg_proc p);
