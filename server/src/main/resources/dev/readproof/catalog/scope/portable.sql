-- information_schema under a scope. It records no dependencies, so every expression, body and type of the user's
-- is withheld, as is every column that has the name of a withheld one, and the keys of its table.

information_schema_schemata AS NOT MATERIALIZED (
  SELECT s.schema_name FROM information_schema.schemata s WHERE scope.shown ? quote_ident(s.schema_name));

information_schema_tables AS NOT MATERIALIZED (
  SELECT t.table_schema, t.table_name, t.table_type, name.qualified
  FROM information_schema.tables t, LATERAL (SELECT quote_ident(t.table_schema) || '.' || quote_ident(t.table_name) AS qualified) name
  WHERE CASE
    WHEN (scope.whole ? quote_ident(t.table_schema)
        OR scope.relations ? ((scope.numbers ->> quote_ident(t.table_schema)) || '.' || t.table_name))
      AND has_schema_privilege(t.table_schema, 'USAGE')
    THEN has_any_column_privilege(name.qualified, 'SELECT') END);

scope_portable_columns AS NOT MATERIALIZED (
  SELECT c.*, has_column_privilege(t.qualified, c.column_name, 'SELECT') AND NOT scope.column_names ? c.column_name AS shown,
    c.udt_schema = 'pg_catalog' AND c.domain_name IS NULL AS built_in
  FROM (SELECT * FROM information_schema_tables OFFSET 0) t
  JOIN information_schema.columns c ON c.table_schema = t.table_schema AND c.table_name = t.table_name);

scope_portable_whole_tables AS MATERIALIZED (
  SELECT t.table_schema, t.table_name FROM (SELECT * FROM information_schema_tables OFFSET 0) t
  WHERE has_table_privilege(t.qualified, 'SELECT')
  EXCEPT
  SELECT c.table_schema, c.table_name FROM information_schema.columns c WHERE scope.column_names ? c.column_name);

information_schema_columns AS NOT MATERIALIZED (
  SELECT c.table_schema, c.table_name, c.column_name, c.ordinal_position, c.is_nullable, c.identity_generation, c.is_generated,
    c.numeric_precision, c.numeric_scale, c.character_maximum_length,
    NULL::text AS domain_schema, NULL::text AS domain_name, 'pg_catalog' AS udt_schema,
    CASE WHEN c.built_in THEN c.udt_name::text END AS udt_name,
    CASE WHEN c.built_in THEN c.data_type::text ELSE withheld.text END AS data_type,
    CASE WHEN c.column_default IS NOT NULL THEN withheld.text END AS column_default,
    CASE WHEN c.generation_expression <> '' THEN withheld.text END AS generation_expression
  FROM scope_portable_columns c, scope_withheld withheld WHERE c.shown);

information_schema_views AS NOT MATERIALIZED (
  SELECT t.table_schema, t.table_name, withheld.text AS view_definition
  FROM information_schema_tables t, scope_withheld withheld WHERE t.table_type = 'VIEW');

information_schema_table_constraints AS NOT MATERIALIZED (
  SELECT k.* FROM information_schema.table_constraints k
  WHERE k.constraint_type IN ('PRIMARY KEY', 'UNIQUE') AND (k.table_schema, k.table_name) IN (TABLE scope_portable_whole_tables));

information_schema_key_column_usage AS NOT MATERIALIZED (
  SELECT u.* FROM information_schema.key_column_usage u
  JOIN information_schema_table_constraints k USING (constraint_schema, constraint_name, table_schema, table_name));

-- A key is known only by its name, which tables may share, so which table it leads to is never certain.
information_schema_referential_constraints AS NOT MATERIALIZED (
  SELECT r.* FROM information_schema.referential_constraints r WHERE false);

-- It lists the routines that the login may execute.
information_schema_routines AS NOT MATERIALIZED (
  SELECT r.specific_schema, r.specific_name, r.routine_schema, r.routine_name, r.routine_type, r.external_language,
    r.routine_body, r.security_type, withheld.text AS routine_definition,
    CASE WHEN r.type_udt_schema <> 'pg_catalog' THEN withheld.text ELSE r.type_udt_name::text END AS type_udt_name
  FROM information_schema.routines r, scope_withheld withheld
  WHERE scope.whole ? quote_ident(r.routine_schema)
    OR scope.functions ? ((scope.numbers ->> quote_ident(r.routine_schema)) || '.' || r.routine_name));

information_schema_parameters AS NOT MATERIALIZED (
  SELECT p.specific_schema, p.specific_name, p.ordinal_position, p.parameter_mode, NULL::text AS parameter_name,
    CASE WHEN p.udt_schema <> 'pg_catalog' THEN withheld.text ELSE p.udt_name::text END AS udt_name
  FROM information_schema.parameters p JOIN information_schema_routines r USING (specific_schema, specific_name),
    scope_withheld withheld);
