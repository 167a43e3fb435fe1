-- The table that the table `part` is folded into, or NULL. A child is folded as a partition is, unless it has a
-- column of its own or a second parent: then it is a table in its own right.
CASE
  WHEN part.relispartition THEN pg_partition_root(part.oid)
  WHEN EXISTS (SELECT FROM /* unscoped */ pg_catalog.pg_inherits i WHERE i.inhrelid = part.oid OFFSET 0) THEN (
    WITH RECURSIVE above (oid, depth) AS (
      SELECT part.oid, 0
      UNION ALL
      SELECT (
        SELECT min(i.inhparent::int8)::oid FROM pg_catalog.pg_inherits i WHERE i.inhrelid = above.oid HAVING count(*) = 1), above.depth + 1
      FROM above WHERE above.oid IS NOT NULL AND NOT EXISTS (
        SELECT FROM /* unscoped */ pg_catalog.pg_attribute a
        WHERE a.attrelid = above.oid AND a.attnum > 0 AND NOT a.attisdropped AND a.attinhcount = 0 OFFSET 0))
    SELECT oid::regclass FROM above WHERE oid IS NOT NULL AND depth > 0 ORDER BY depth DESC LIMIT 1) END
