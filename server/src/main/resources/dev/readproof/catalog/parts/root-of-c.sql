-- The table that the relation c is folded into, or NULL.
(SELECT
  -- include root
FROM (SELECT c.oid, c.relispartition) part)
