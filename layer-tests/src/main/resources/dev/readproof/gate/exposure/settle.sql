-- Follows the planting of rows: marks the withheld columns, and keeps a new row with each mark.
DO $$
DECLARE
  s pg_temp.secret;
BEGIN
  SET CONSTRAINTS ALL IMMEDIATE;
  FOR s IN SELECT * FROM pg_temp.secret WHERE withheld IS NOT NULL LOOP
    CALL pg_temp.plant_column(s);
  END LOOP;
  FOR s IN SELECT * FROM pg_temp.secret WHERE withheld IS NOT NULL AND obstacle IS NULL LOOP
    CALL pg_temp.insert_value(s, s.resting, true);
  END LOOP;
END
$$
