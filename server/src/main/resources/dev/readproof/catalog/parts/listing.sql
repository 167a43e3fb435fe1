-- The members of a TableListing that name the schemas and the relations in the `chosen` ones.
'schemaNames', ARRAY(
  SELECT n.nspname FROM pg_catalog.pg_namespace n WHERE n.nspname !~ '^pg_(toast|temp)'),
'relations', ARRAY(
  SELECT json_build_object(
    'schema', (SELECT n.nspname FROM pg_catalog.pg_namespace n WHERE n.oid = c.relnamespace),
    'sqlName', c.oid::regclass,
    'kind',
      -- include kind
    , 'comment',
      -- include comment
    -- begin measures
    , 'measures', (
      SELECT (
        -- include measures
      ) FROM (SELECT
        -- include family
        AS oids OFFSET 0) family)
    -- end measures
    , 'readable',
      -- include may-read
    IS TRUE, 'rowSecurity', c.relrowsecurity)
  FROM
    -- begin measures
    (SELECT count(*) <= 1000 AS from_files,
      -- include locked
      AS locked
     FROM /* unscoped */ pg_catalog.pg_class c
     WHERE c.relkind IN ('r', 'm') AND (c.relnamespace IN (TABLE chosen) IS TRUE
       OR c.oid IN (SELECT i.inhrelid FROM /* unscoped */ pg_catalog.pg_inherits i))) sizing,
    -- end measures
    pg_catalog.pg_class c
  WHERE c.relnamespace IN (TABLE chosen) IS TRUE AND c.relkind IN ('r', 'p', 'v', 'm', 'f') AND
    -- include table-still-there
    -- A partition or a child is folded into its parent, unless the parent is elsewhere or closed to this login.
    AND coalesce((
      SELECT root.relnamespace NOT IN (TABLE chosen) OR NOT has_any_column_privilege(root.oid, 'SELECT') AND
        -- include may-read
      FROM pg_catalog.pg_class root WHERE root.oid =
        -- include root-of-c
      ), true))
