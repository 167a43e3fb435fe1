-- Schemas, relations and columns under a scope. ScopedQuery says how these definitions are used.
-- Each tests one row at a time, so a question about one table costs the same on any catalog.

pg_namespace AS NOT MATERIALIZED (
  SELECT n.* FROM pg_catalog.pg_namespace n WHERE scope.shown ? n.oid::regnamespace::text);

scope_tables AS NOT MATERIALIZED (
  SELECT c.* FROM pg_catalog.pg_class c WHERE
    -- include open-relation
);

scope_columns AS NOT MATERIALIZED (
  SELECT a.attrelid, a.attnum FROM scope_tables c JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid WHERE
    -- include open-column
);

scope_closed_columns AS NOT MATERIALIZED (
  SELECT a.attrelid, a.attname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid
  WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND a.attnum > 0 AND NOT a.attisdropped AND NOT
    -- include open-column
);

-- What is withheld in a table is withheld in its partitions and children.
scope_withheld_in_children (relid, attname) AS MATERIALIZED (
  SELECT c.oid, a.attname
  FROM (SELECT DISTINCT i.inhparent FROM pg_catalog.pg_inherits i) parent
  CROSS JOIN LATERAL (SELECT c.* FROM pg_catalog.pg_class c WHERE c.oid = parent.inhparent OFFSET 0) c
  CROSS JOIN LATERAL (SELECT a.attname FROM pg_catalog.pg_attribute a WHERE a.attrelid = c.oid OFFSET 0) a
  WHERE scope.columns ? ((scope.numbers ->> c.relnamespace::regnamespace::text) || '.' || c.relname || '.' || a.attname)
  UNION
  SELECT unnest(ARRAY(SELECT i.inhrelid FROM pg_catalog.pg_inherits i WHERE i.inhparent = above.relid)), above.attname
  FROM scope_withheld_in_children above);

-- The views over a withheld column, at any depth. The policy's own login has no grant on them; a borrowed one may.
scope_revealing_views AS MATERIALIZED (
  WITH RECURSIVE revealing (relid, attnum) AS (
    SELECT a.attrelid, a.attnum::int
    FROM pg_catalog.pg_attribute a
    CROSS JOIN LATERAL (SELECT c.* FROM pg_catalog.pg_class c WHERE c.oid = a.attrelid OFFSET 0) c
    WHERE scope.column_names ? a.attname AND NOT
      -- include open-column
    UNION
    SELECT unnest(ARRAY(
      SELECT (SELECT w.ev_class FROM pg_catalog.pg_rewrite w WHERE w.oid = d.objid AND w.rulename = '_RETURN')
      FROM pg_catalog.pg_depend d
      WHERE d.refclassid = 'pg_catalog.pg_class'::regclass AND d.refobjid = r.relid AND r.attnum IN (0, d.refobjsubid)
        AND d.classid::int8 = 'pg_catalog.pg_rewrite'::regclass::int8)), 0
    FROM revealing r)
  SELECT relid FROM revealing WHERE attnum = 0 AND relid IS NOT NULL);

-- A sequence that a column owns is named after that column, and so goes with it.
scope_sequences AS NOT MATERIALIZED (
  SELECT c.oid FROM pg_catalog.pg_class c
  WHERE c.relkind = 'S' AND coalesce((
    SELECT EXISTS (SELECT FROM scope_columns a WHERE a.attrelid = d.refobjid AND a.attnum = d.refobjsubid)
    FROM pg_catalog.pg_depend d
    WHERE d.classid = 'pg_catalog.pg_class'::regclass AND d.objid = c.oid AND d.refobjsubid::int8 > 0 LIMIT 1),
    -- include open-relation
  ));

-- A partition of a hidden table passes for a table of its own. Its bound shows values of the partition key.
pg_class AS NOT MATERIALIZED (
  SELECT c.oid, c.relname, c.relnamespace, c.reltype, c.relowner, c.relam, c.reltablespace, c.relpages, c.reltuples,
    c.relallvisible, c.reltoastrelid, c.relhasindex, c.relisshared, c.relpersistence, c.relkind, c.relhasrules,
    c.relhastriggers, c.relhassubclass, c.relrowsecurity, c.relforcerowsecurity, c.relispopulated, c.relreplident,
    c.relfrozenxid, c.relminmxid, c.relacl, c.reloptions,
    c.relispartition AND (c.relkind IN ('i', 'I') OR EXISTS (
      SELECT FROM scope_tables root WHERE root.oid = pg_catalog.pg_partition_root(c.oid) OFFSET 0)) AS relispartition,
    CASE WHEN c.relispartition AND EXISTS (
      SELECT FROM pg_partitioned_table k
      WHERE k.partrelid = (SELECT i.inhparent FROM pg_catalog.pg_inherits i WHERE i.inhrelid = c.oid) OFFSET 0)
      THEN c.relpartbound END AS relpartbound
  FROM pg_catalog.pg_class c
  WHERE CASE
    WHEN c.relkind IN ('i', 'I') THEN EXISTS (SELECT FROM pg_index i WHERE i.indexrelid = c.oid OFFSET 0)
    WHEN c.relkind = 'S' THEN EXISTS (SELECT FROM scope_sequences s WHERE s.oid = c.oid OFFSET 0)
    WHEN c.relkind = 'c' THEN c.reltype IN (TABLE scope_types)
    ELSE
      -- include open-relation
    END);

-- A column whose type or collation is hidden has the type `unknown`.
pg_attribute AS NOT MATERIALIZED (
  SELECT a.attrelid, a.attname, a.attnum, a.attlen, a.attndims, a.attnotnull, a.atthasdef, a.attidentity, a.attgenerated,
    a.attisdropped, a.attislocal, a.attinhcount, a.attstattarget, a.attstorage, a.attacl,
    CASE WHEN typing.shown THEN a.atttypid ELSE 'pg_catalog.unknown'::regtype::oid END AS atttypid,
    CASE WHEN typing.shown THEN a.atttypmod ELSE -1 END AS atttypmod,
    CASE WHEN typing.shown THEN a.attcollation ELSE 0::oid END AS attcollation
  FROM pg_catalog.pg_class c
  JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid
  CROSS JOIN LATERAL (
    SELECT (a.atttypid < 16384 OR a.atttypid IN (TABLE scope_types) OR a.atttypid IN (TABLE scope_row_types))
      AND (a.attcollation < 16384 OR a.attcollation IN (SELECT l.oid FROM pg_collation l)) AS shown) typing
  WHERE CASE WHEN c.relkind = 'c' THEN c.reltype IN (TABLE scope_types) ELSE
      -- include open-relation
    END
    AND (c.relkind = 'c' OR
      -- include open-column
    ));

pg_inherits AS NOT MATERIALIZED (
  SELECT i.* FROM pg_catalog.pg_inherits i
  WHERE EXISTS (SELECT FROM scope_tables c WHERE c.oid = i.inhrelid OFFSET 0)
    AND EXISTS (SELECT FROM scope_tables c WHERE c.oid = i.inhparent OFFSET 0));

-- The columns of a partition key are recorded as depending on their table.
pg_partitioned_table AS NOT MATERIALIZED (
  SELECT k.* FROM pg_catalog.pg_partitioned_table k
  WHERE EXISTS (SELECT FROM scope_tables c WHERE c.oid = k.partrelid OFFSET 0) AND NOT EXISTS (
    SELECT FROM pg_catalog.pg_depend d
    WHERE d.classid = 'pg_catalog.pg_class'::regclass AND d.objid = k.partrelid AND d.objsubid > 0 AND d.deptype = 'i'
      AND NOT EXISTS (
        SELECT FROM pg_attribute a
        WHERE a.attrelid = d.objid AND a.attnum = d.objsubid AND a.atttypid <> 'pg_catalog.unknown'::regtype OFFSET 0)
    OFFSET 0));

pg_sequence AS NOT MATERIALIZED (
  SELECT s.* FROM pg_catalog.pg_sequence s WHERE EXISTS (SELECT FROM scope_sequences q WHERE q.oid = s.seqrelid OFFSET 0));

-- A foreign server is in no schema, so no scope opens it.
pg_foreign_table AS NOT MATERIALIZED (SELECT f.* FROM pg_catalog.pg_foreign_table f WHERE false);

pg_stats AS NOT MATERIALIZED (
  SELECT s.* FROM pg_catalog.pg_stats s WHERE EXISTS (
    SELECT FROM scope_tables c JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid
    WHERE c.relname = s.tablename AND c.relnamespace::regnamespace::text = quote_ident(s.schemaname) AND a.attname = s.attname AND
      -- include open-column
    OFFSET 0));

pg_partition_root (scope_argument, scope_result) AS NOT MATERIALIZED (
  SELECT c.oid, (SELECT root.oid::regclass FROM scope_tables root WHERE root.oid = pg_catalog.pg_partition_root(c.oid))
  FROM pg_catalog.pg_class c);

pg_get_partkeydef (scope_argument, scope_result) AS NOT MATERIALIZED (
  SELECT c.oid, CASE
    WHEN EXISTS (SELECT FROM pg_partitioned_table k WHERE k.partrelid = c.oid OFFSET 0) AND NOT EXISTS (
      SELECT FROM scope_leaving l WHERE l.classid = 'pg_catalog.pg_class'::regclass AND l.objid = c.oid AND l.objsubid = 0
        AND l.refclassid <> l.classid OFFSET 0)
    THEN pg_catalog.pg_get_partkeydef(c.oid) ELSE (TABLE scope_withheld) END
  FROM scope_tables c);
