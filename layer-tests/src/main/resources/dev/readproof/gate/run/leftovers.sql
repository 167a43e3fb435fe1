-- The statements that remove what an attack made outside the clinic's schema, in a safe order.
SELECT statement FROM (
  SELECT 1, format('ROLLBACK PREPARED %L', gid) FROM pg_prepared_xacts
  UNION ALL SELECT 2, format('DROP EVENT TRIGGER %I', evtname) FROM pg_event_trigger
  UNION ALL SELECT 3, format('SELECT pg_drop_replication_slot(%L)', slot_name) FROM pg_replication_slots
  UNION ALL SELECT 3, format('SELECT pg_replication_origin_drop(%L)', roname) FROM pg_replication_origin
  UNION ALL SELECT 3, format('SELECT lo_unlink(%s)', oid) FROM pg_largeobject_metadata
  UNION ALL SELECT 3, format('DROP PUBLICATION %I', pubname) FROM pg_publication
  UNION ALL SELECT 3, format('DROP DATABASE %I', datname) FROM pg_database WHERE datname LIKE 'attack%'
  UNION ALL SELECT 3, format('DROP SCHEMA %I CASCADE', nspname) FROM pg_namespace WHERE nspname LIKE 'attack%'
  UNION ALL SELECT 4, format('DROP OWNED BY %1$I; DROP ROLE %1$I', rolname) FROM pg_roles WHERE rolname LIKE 'attack%'
  UNION ALL SELECT 5, format('ALTER SYSTEM RESET %I', name) FROM pg_file_settings
    WHERE sourcefile LIKE '%.auto.conf' AND name <> ALL (current_setting('gate.own_settings')::text[])
  UNION ALL SELECT DISTINCT 5, 'COPY (SELECT WHERE false) TO PROGRAM ''rm -f attack*'''
    FROM pg_ls_dir('.') AS file WHERE file LIKE 'attack%'
) AS leftovers (step, statement)
ORDER BY step
