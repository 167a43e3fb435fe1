-- Each of these can fail a write for a reason other than privilege, and so hide that verdict.
-- Event triggers go first, and must not fire on the way.
SET session_replication_role = replica;
CREATE TEMP TABLE had_row_security AS SELECT oid FROM pg_catalog.pg_class WHERE relrowsecurity;
DO $$
DECLARE
  statement text;
BEGIN
  FOR statement IN
    SELECT format('ALTER EVENT TRIGGER %I DISABLE', evtname) FROM pg_catalog.pg_event_trigger
    UNION ALL
    SELECT format('DROP PUBLICATION %I', pubname) FROM pg_catalog.pg_publication
    UNION ALL
    SELECT format('ALTER TABLE %s DISABLE ROW LEVEL SECURITY', oid::regclass)
    FROM pg_temp.had_row_security
  LOOP
    EXECUTE statement;
  END LOOP;
END
$$;
RESET session_replication_role;

-- Runs each statement as the login, rolls it back, and gives its SQLSTATE and message.
CREATE FUNCTION pg_temp.fire(login text, statements text[], OUT code text, OUT message text)
RETURNS SETOF record LANGUAGE plpgsql AS $$
DECLARE
  statement text;
  plan text;
  any_rule boolean := EXISTS (
    SELECT FROM pg_catalog.pg_rewrite WHERE is_instead AND ev_type <> '1' AND oid >= 16384);
BEGIN
  PERFORM set_config('session_authorization', login, true);
  FOREACH statement IN ARRAY statements LOOP
    code := NULL;
    BEGIN
      EXECUTE statement;
      plan := NULL;
      -- After a rule's DO INSTEAD NOTHING there is nothing left to check a privilege on.
      IF any_rule AND statement ~ '^(INSERT|UPDATE|DELETE)' THEN
        EXECUTE 'EXPLAIN ' || statement INTO plan;
      END IF;
      code := CASE WHEN plan = 'Query rewrites to nothing' THEN '02000' ELSE '00000' END;
      message := coalesce(plan, '');
      RAISE 'roll back';
    EXCEPTION WHEN OTHERS OR assert_failure THEN
      IF code IS NULL THEN
        code := SQLSTATE;
        message := SQLERRM;
      END IF;
    END;
    RETURN NEXT;
  END LOOP;
END
$$
