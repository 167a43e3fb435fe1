-- What this backend holds that no rollback removes.
SELECT
  ARRAY(SELECT ROW(name, statement) FROM pg_catalog.pg_prepared_statement()
        WHERE from_sql ORDER BY name),
  ARRAY(SELECT ROW(classid, objid, objsubid, mode) FROM pg_catalog.pg_lock_status()
        WHERE pid OPERATOR(pg_catalog.=) pg_catalog.pg_backend_pid()
          AND locktype OPERATOR(pg_catalog.=) 'advisory'
        ORDER BY classid, objid, objsubid, mode)
