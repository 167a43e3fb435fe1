-- table.sql from information_schema alone.
WITH
  -- include portable-found
  ,
  -- include portable-constraints
SELECT json_build_object('lookup', lookup, 'table', (
  SELECT json_build_object(
    'sqlName', found.sql_name, 'kind', found.kind, 'locked', false, 'readable', true,
    'columns',
      -- include portable-columns
    , 'keys',
      -- include portable-keys
    , 'constraints', ARRAY(
      SELECT json_build_object(
        'name', quote_ident(k.constraint_name), 'type', lower(left(k.constraint_type, 1)), 'columns', k.names,
        'definition', k.constraint_type || ' (' || array_to_string(k.sql_names, ', ') || ')')
      FROM constraints k WHERE k.sql_name = found.sql_name AND k.constraint_type IN ('PRIMARY KEY', 'UNIQUE')
      ORDER BY k.constraint_name),
    'definition', (
      SELECT v.view_definition FROM information_schema.views v
      WHERE v.table_schema = found.schema_name AND v.table_name = found.name),
    'indexes', json_build_array(), 'triggers', json_build_array(), 'rules', json_build_array(),
    'policies', json_build_array(), 'grants', json_build_array(), 'options', json_build_array(),
    'parents', json_build_array(), 'children', json_build_array())
  FROM found)
  -- include portable-closed-columns
  )
FROM lookup
