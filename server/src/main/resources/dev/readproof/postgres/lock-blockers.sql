-- Only an ACCESS EXCLUSIVE lock, held or queued for, stops a read.
WITH RECURSIVE locked AS (
  SELECT l.pid, l.granted, c.oid AS relation
  FROM pg_lock_status() AS l
  LEFT JOIN pg_index AS i ON i.indexrelid = l.relation
  JOIN pg_class AS c ON c.oid = coalesce(i.indrelid, l.relation)
  WHERE l.mode = 'AccessExclusiveLock' AND c.relpersistence <> 't' AND c.relkind <> 't'
    AND l.database = (SELECT oid FROM pg_database WHERE datname = current_database())
  GROUP BY 1, 2, 3
), reach AS (
  -- A query meets a table through its parents, and through the views over it.
  SELECT relation, relation AS via FROM locked
  UNION
  SELECT reach.relation, above.oid
  FROM reach, LATERAL (
    SELECT inhparent FROM pg_inherits WHERE inhrelid = reach.via
    UNION ALL
    SELECT r.ev_class FROM pg_depend AS d JOIN pg_rewrite AS r ON r.oid = d.objid
    WHERE d.classid = 'pg_rewrite'::regclass AND d.refclassid = 'pg_class'::regclass
      AND d.refobjid = reach.via
  ) AS above (oid)
), names AS (
  SELECT relation, array_agg(relname) AS reached_by
  FROM reach JOIN pg_class ON oid = via GROUP BY relation
)
SELECT coalesce(json_agg(json_build_object(
  'reachedBy', names.reached_by,
  'table', CASE WHEN has_any_column_privilege(relation, 'SELECT') THEN relation::regclass::text END,
  'pid', coalesce(locked.pid, 0),
  'login', pg_get_userbyid(a.usesysid),
  'application', nullif(a.application_name, ''),
  'waitsFor', CASE WHEN NOT granted THEN array_to_string(pg_blocking_pids(locked.pid), ', ') END)
  ORDER BY NOT granted, locked.pid, relation), '[]')
FROM locked JOIN names USING (relation)
LEFT JOIN pg_stat_get_activity(NULL) AS a ON a.pid = locked.pid
