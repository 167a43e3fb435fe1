-- Waits, for ten seconds at most, until every other client has left and has been counted.
DO $$
BEGIN
  FOR attempt IN 1..500 LOOP
    PERFORM pg_catalog.pg_stat_clear_snapshot();
    EXIT WHEN NOT EXISTS (
      SELECT FROM pg_catalog.pg_stat_activity
      WHERE backend_type = 'client backend' AND pid <> pg_catalog.pg_backend_pid());
    PERFORM pg_catalog.pg_sleep(0.02);
  END LOOP;
  -- A backend leaves its counts as it goes. Before 15 a collector takes half a second over them.
  PERFORM pg_catalog.pg_sleep(
    CASE WHEN pg_catalog.current_setting('server_version_num')::int < 150000 THEN 0.7 ELSE 0.1 END);
END
$$
