-- The ForeignKeys of the whole database, for paths from one table to the one named by $3. A partition stands
-- for its parent. It comes with the columns from which to guess more keys.
SELECT json_build_object('lookup', found.lookup, 'toLookup', other.lookup, 'keys', (
  SELECT json_build_object(
    'table', c.oid::regclass,
    'to', goal.oid::regclass,
    'declared', ARRAY(
      SELECT
        -- include foreign-key
      FROM pg_catalog.pg_constraint k WHERE k.contype = 'f' AND k.conparentid = 0 AND
        -- include key-still-there
      ),
    'keyColumns',
      -- include key-columns
    )
  FROM pg_catalog.pg_class c, pg_catalog.pg_class goal,
    LATERAL (SELECT ARRAY[c.relnamespace, goal.relnamespace] AS schemas, ARRAY[c.oid, goal.oid] AS subjects) guessing
  WHERE c.oid = coalesce(pg_partition_root(found.oid)::oid, found.oid)
    AND goal.oid = coalesce(pg_partition_root(other.oid)::oid, other.oid)))
FROM
  -- include found
CROSS JOIN LATERAL (
  SELECT found.* FROM json_to_record($3::text::json) AS typed
    -- include typed
  CROSS JOIN LATERAL (
    -- include lookup
  ) found) other
