-- The relation c and its partitions or children at every level. pg_partition_tree would lock each one.
CASE WHEN NOT c.relhassubclass OR c.relkind = 'I' THEN ARRAY[c.oid] ELSE ARRAY(
  WITH RECURSIVE member(oid) AS (
    SELECT c.oid
    UNION
    SELECT unnest(ARRAY(SELECT i.inhrelid FROM /* unscoped */ pg_catalog.pg_inherits i WHERE i.inhparent = member.oid))
    FROM member)
  SELECT oid FROM member) END
