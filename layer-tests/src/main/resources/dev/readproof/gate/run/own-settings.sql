-- Notes the settings that a container got through postgresql.auto.conf, which are no leftovers.
SELECT set_config('gate.own_settings', ARRAY(
  SELECT name FROM pg_file_settings WHERE sourcefile LIKE '%.auto.conf')::text, false)
