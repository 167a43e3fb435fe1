-- The relations that cannot be opened without waiting, and the tables of such indexes.
ARRAY(
  SELECT coalesce((SELECT i.indrelid FROM /* unscoped */ pg_catalog.pg_index i WHERE i.indexrelid = l.relation), l.relation)
  FROM /* unscoped */ pg_catalog.pg_locks l
  WHERE l.mode = 'AccessExclusiveLock' AND l.relation IS NOT NULL)
