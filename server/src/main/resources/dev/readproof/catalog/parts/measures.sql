-- Estimated rows and bytes of the relation c with all of family.oids. Asking the files takes a lock and
-- system calls, so without sizing.from_files, or for a locked table, the planner's page counts stand in.
SELECT json_build_object(
  'rows', sum(CASE
    WHEN m.reltuples > 0 THEN m.reltuples::float8::int8
    WHEN pg_stat_get_live_tuples(m.oid) > 0 THEN pg_stat_get_live_tuples(m.oid)
    WHEN m.reltuples = 0 AND current_setting('server_version_num')::int >= 140000 THEN 0 END),
  'size', pg_size_pretty(sum(CASE
    WHEN m.relkind = 'f' THEN NULL
    WHEN sizing.from_files AND NOT ARRAY[m.oid, m.reltoastrelid] && sizing.locked THEN pg_total_relation_size(m.oid)
    WHEN m.relpages > 0 THEN current_setting('block_size')::int8 * (
      SELECT sum(part.relpages) FROM /* unscoped */ pg_catalog.pg_class part
      WHERE part.oid = ANY (ARRAY[m.oid, m.reltoastrelid]
        || ARRAY(SELECT i.indexrelid FROM /* unscoped */ pg_catalog.pg_index i WHERE i.indrelid = m.oid))) END)),
  CASE c.relkind WHEN 'p' THEN 'partitions' ELSE 'childTables' END,
  nullif(count(*) FILTER (
    WHERE m.oid <> c.oid /* if scoped: AND EXISTS (SELECT FROM scope_tables shown WHERE shown.oid = m.oid) */),
    CASE WHEN c.relkind <> 'p' /* if scoped: OR true */ THEN 0 END))
FROM /* unscoped */ pg_catalog.pg_class m
WHERE m.oid = ANY (family.oids) AND m.relkind IN ('r', 'm', 'f')
