-- Readies the disposable copy for servers that connect as the role or as the superuser.
CREATE PROCEDURE pg_temp.admit(login text, password text, token text) LANGUAGE plpgsql AS $$
DECLARE
  account text;
  setting record;
  wrapper text;
BEGIN
  -- A connection that ends commits the removal of its temporary objects, which the witness would
  -- blame on the server. So those that loading left behind must be gone first.
  LOOP
    PERFORM pg_stat_clear_snapshot();
    PERFORM pg_terminate_backend(pid) FROM pg_catalog.pg_stat_activity
    WHERE backend_type = 'client backend' AND pid <> pg_backend_pid();
    EXIT WHEN NOT FOUND;
    PERFORM pg_sleep(0.01);
  END LOOP;

  -- A role that production reaches by SET ROLE, such as anon, has no login of its own.
  EXECUTE format(
    'ALTER ROLE %I LOGIN PASSWORD %L VALID UNTIL ''infinity'' CONNECTION LIMIT -1', login, password);
  EXECUTE format('GRANT CONNECT ON DATABASE %I TO %I', current_database(), login);
  EXECUTE format('ALTER DATABASE %I CONNECTION LIMIT -1', current_database());

  FOREACH account IN ARRAY ARRAY[login, session_user::text] LOOP
    FOR setting IN
      SELECT 'readproof.token' AS name, token AS value
      UNION ALL
      -- The first would stop a write ahead of every layer. The second would end the gate's own
      -- connections, this one included, while they wait.
      SELECT name, boot_val FROM pg_catalog.pg_settings
      WHERE name IN ('default_transaction_read_only', 'idle_session_timeout')
    LOOP
      EXECUTE format('ALTER ROLE %I IN DATABASE %I SET %s = %L',
                     account, current_database(), setting.name, setting.value);
      PERFORM set_config(setting.name, setting.value, false);
    END LOOP;
  END LOOP;

  -- Foreign servers are real ones, and a view or a function may lead to any of them.
  FOR wrapper IN SELECT fdwname FROM pg_catalog.pg_foreign_data_wrapper LOOP
    EXECUTE format('ALTER FOREIGN DATA WRAPPER %I NO HANDLER', wrapper);
  END LOOP;
END
$$
