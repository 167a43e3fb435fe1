-- The TypeSteps of the column a: from its type, through domains and arrays, to a plain type or an enum.
-- A scope shows a type only with all of its parts.
CASE WHEN a.atttypid < 10000 THEN '{}' ELSE ARRAY(
  WITH RECURSIVE step(oid) AS (
    SELECT a.atttypid
    UNION ALL
    SELECT (SELECT CASE WHEN t.typtype = 'd' THEN t.typbasetype WHEN t.typlen = -1 THEN nullif(t.typelem, 0) END
            FROM /* unscoped */ pg_catalog.pg_type t WHERE t.oid = step.oid)
    FROM step WHERE step.oid IS NOT NULL)
  SELECT (
    SELECT json_build_object(
      'base', CASE WHEN t.typtype = 'd' THEN format_type(t.typbasetype, t.typtypmod) END,
      'array', t.typtype <> 'd' AND t.typlen = -1 AND t.typelem <> 0,
      'notNull', t.typnotnull,
      'defaultValue', pg_get_expr(t.typdefaultbin, 0, true),
      'labels', CASE WHEN t.typtype = 'e' THEN ARRAY(
        SELECT e.enumlabel FROM /* unscoped */ pg_catalog.pg_enum e WHERE e.enumtypid = t.oid ORDER BY e.enumsortorder) END,
      'checks', ARRAY(
        SELECT json_build_object('definition', definition, 'comment',
          -- include constraint-comment
          )
        FROM (
          SELECT k.oid, k.conname, pg_get_constraintdef(k.oid, true) AS definition FROM /* unscoped */ pg_catalog.pg_constraint k
          WHERE k.conrelid = 0 AND k.contypid = t.oid AND k.contype = 'c' OFFSET 0) k
        WHERE definition IS NOT NULL ORDER BY k.conname))
    FROM /* unscoped */ pg_catalog.pg_type t WHERE t.oid = step.oid)
  FROM step WHERE step.oid IS NOT NULL) END
