-- Built-in types with no table. Those that hold PostgreSQL's internal state take no input.
SELECT string_agg(typname, ', ') FROM pg_type
WHERE typnamespace = 'pg_catalog'::regnamespace AND typtype IN ('b', 'r', 'm')
  AND typname !~ '^(_|pg_(node_tree|ndistinct|dependencies|mcv_list|brin_)|gtsvector)'
  AND to_regclass('of_' || typname) IS NULL
