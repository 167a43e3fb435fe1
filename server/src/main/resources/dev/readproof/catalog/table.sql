-- A Table: all about one relation of any kind. Every read is an index probe, whatever the catalog's size.
-- What is dropped while this runs has no definition, and is left out.
SELECT json_build_object('lookup', found.lookup, 'table', (
  SELECT json_build_object(
    'sqlName', c.oid::regclass,
    'kind',
      -- include kind
    , 'comment',
      -- include comment
    , 'owner', c.relowner::regrole,
    -- begin measures
    'measures', (
      SELECT (
        -- include measures
      ) FROM (SELECT cardinality(family.oids) <= 1000 AS from_files,
        -- include locked
        AS locked OFFSET 0) sizing),
    -- end measures
    'locked', NOT deparse.allowed,
    'readable',
      -- include may-read
    , 'columns',
      -- include columns
    , 'constraints', ARRAY(
      SELECT json_build_object(
        'name', quote_ident(k.conname),
        'type', k.contype,
        'definition', definition,
        'comment', comment,
        'columns', ARRAY(
          SELECT (SELECT a.attname FROM /* unscoped */ pg_catalog.pg_attribute a WHERE a.attrelid = c.oid AND a.attnum = number)
          FROM unnest(k.conkey) number WHERE number > 0))
      FROM (
        SELECT k.conname, k.contype, k.conkey, pg_get_constraintdef(k.oid, true) AS definition, described.comment
        FROM pg_catalog.pg_constraint k CROSS JOIN LATERAL (SELECT
          -- include constraint-comment
          AS comment) described
        -- From 18, each NOT NULL has a row here. It adds something only with a comment, or while NOT VALID.
        WHERE k.conrelid = c.oid AND k.contypid = 0
          AND (k.contype IN ('p', 'u') OR k.contype IN ('c', 'x') AND deparse.allowed
            OR k.contype = 'n' AND (NOT k.convalidated OR described.comment IS NOT NULL))
        OFFSET 0) k
      WHERE definition IS NOT NULL
      ORDER BY k.conname),
    'keys',
      -- include keys-of
    , 'indexes', ARRAY(
      SELECT json_build_object(
        'definition', definition, 'primary', i.indisprimary, 'valid', i.indisvalid,
        'forConstraint', i.indisprimary OR i.indisunique AND EXISTS (
          SELECT FROM /* unscoped */ pg_catalog.pg_constraint k
          WHERE k.conrelid = c.oid AND k.conindid = i.indexrelid AND k.contype = 'u' OFFSET 0))
      FROM (
        SELECT i.*, pg_get_indexdef(i.indexrelid, 0, true) AS definition
        FROM pg_catalog.pg_index i WHERE i.indrelid = c.oid AND deparse.allowed OFFSET 0) i
      WHERE definition IS NOT NULL),
    'triggers', array_remove(ARRAY(
      SELECT pg_get_triggerdef(t.oid, true) || CASE t.tgenabled
        WHEN 'D' THEN ' (disabled)' WHEN 'R' THEN ' (on replicas only)' WHEN 'A' THEN ' (always)' ELSE '' END
      FROM pg_catalog.pg_trigger t
      -- Before 15, a partition's copy of its parent's trigger counts as internal.
      WHERE t.tgrelid = c.oid AND deparse.allowed AND (NOT t.tgisinternal OR t.tgparentid <> 0 AND t.tgconstraint = 0)
      ORDER BY t.tgname), NULL),
    'rules', array_remove(ARRAY(
      SELECT pg_get_ruledef(r.oid, true) FROM pg_catalog.pg_rewrite r
      WHERE r.ev_class = c.oid AND deparse.allowed AND r.rulename <> '_RETURN' ORDER BY r.rulename), NULL),
    'rowSecurity',
      -- include row-security
    , 'policies', ARRAY(
      SELECT
        -- include policy
      FROM pg_catalog.pg_policy p WHERE p.polrelid = c.oid ORDER BY p.polname),
    'grants', ARRAY(
      SELECT
        -- include grant
      FROM aclexplode(CASE WHEN cardinality(c.relacl) > 0 THEN c.relacl END) g WHERE g.grantee <> c.relowner),
    'options', coalesce(c.reloptions, '{}')
      || CASE WHEN c.relpersistence = 'u' THEN '{unlogged}'::text[] END
      || CASE WHEN NOT c.relispopulated THEN '{not populated}'::text[] END,
    'partitionKey', CASE WHEN c.relkind = 'p' AND deparse.allowed THEN pg_get_partkeydef(c.oid) END,
    'bound', pg_get_expr(c.relpartbound, 0, true),
    'parents', ARRAY(SELECT i.inhparent::regclass FROM pg_catalog.pg_inherits i WHERE i.inhrelid = c.oid),
    'children', CASE WHEN NOT c.relhassubclass THEN '{}' ELSE ARRAY(
      SELECT (SELECT concat_ws(' ', child.oid::regclass, pg_get_expr(child.relpartbound, 0, true))
              FROM pg_catalog.pg_class child WHERE child.oid = i.inhrelid)
      FROM pg_catalog.pg_inherits i WHERE i.inhparent = c.oid) END,
    'definition', CASE
      WHEN NOT deparse.allowed THEN NULL
      WHEN c.relkind IN ('v', 'm') THEN ltrim(pg_get_viewdef(c.oid, true))
      WHEN c.relkind IN ('i', 'I') THEN pg_get_indexdef(c.oid, 0, true)
      WHEN c.relkind = 'S' THEN (
        SELECT format('AS %s START %s INCREMENT %s MINVALUE %s MAXVALUE %s CACHE %s%s', s.seqtypid::regtype,
          s.seqstart, s.seqincrement, s.seqmin, s.seqmax, s.seqcache, CASE WHEN s.seqcycle THEN ' CYCLE' END)
        FROM pg_catalog.pg_sequence s WHERE s.seqrelid = c.oid)
      -- A foreign table's options stay out: they may hold a command line or a secret.
      WHEN c.relkind = 'f' THEN (
        SELECT pg_describe_object('pg_catalog.pg_foreign_server'::regclass, f.ftserver, 0)
        FROM pg_catalog.pg_foreign_table f WHERE f.ftrelid = c.oid) END)
  FROM pg_catalog.pg_class c
  CROSS JOIN LATERAL (SELECT
    -- include family
    AS oids OFFSET 0) family
  CROSS JOIN (SELECT false
    -- begin opening
    OR true
    -- end opening
    AS allowed) deparse
  WHERE c.oid = found.oid)
  -- include has-closed-columns
  )
FROM
  -- include found
