-- relation.sql from information_schema alone.
WITH
  -- include portable-found
  ,
  -- include portable-constraints
SELECT json_build_object('lookup', lookup, 'relation', (
  SELECT json_build_object(
    'oid', 0, 'schema', found.schema_name, 'name', found.name, 'sqlName', found.sql_name, 'kind', found.kind,
    'hasChildren', false,
    'key', coalesce((
      SELECT k.names FROM constraints k WHERE k.sql_name = found.sql_name AND k.constraint_type = 'PRIMARY KEY'), '{}'),
    'columns',
      -- include portable-columns
    )
  FROM found)
  -- include portable-closed-columns
  )
FROM lookup
