-- Whether the scope opens the relation c, and the login can read some of it.
CASE WHEN c.relkind IN ('r', 'p', 'v', 'm', 'f', 'S') AND (scope.whole ? c.relnamespace::regnamespace::text
    OR scope.relations ? ((scope.numbers ->> c.relnamespace::regnamespace::text) || '.' || c.relname))
  THEN
    -- include may-read
    AND NOT (scope.borrowed_login AND c.relkind IN ('v', 'm') AND c.oid IN (TABLE scope_revealing_views))
  END IS TRUE
