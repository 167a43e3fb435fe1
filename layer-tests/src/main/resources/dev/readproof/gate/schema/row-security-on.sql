-- Undoes the part of fire.sql that a read would notice.
DO $$
DECLARE
  secured regclass;
BEGIN
  FOR secured IN SELECT oid FROM pg_temp.had_row_security LOOP
    EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', secured);
  END LOOP;
END
$$
