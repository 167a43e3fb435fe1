-- Follows the planting of rows: marks the withheld columns, and then notes what the owner sees.
DO $$
DECLARE
  s pg_temp.secret;
  ids int[];
BEGIN
  FOR s IN SELECT * FROM pg_temp.secret WHERE withheld IS NOT NULL LOOP
    CALL pg_temp.plant_column(s);
  END LOOP;
  ids := ARRAY(SELECT id FROM pg_temp.secret WHERE withheld IS NOT NULL AND obstacle IS NULL);
  CALL pg_temp.change(ids, 0);
  FOR s IN SELECT * FROM pg_temp.secret WHERE withheld IS NULL LOOP
    CALL pg_temp.keep_rows(s);
  END LOOP;
END
$$
