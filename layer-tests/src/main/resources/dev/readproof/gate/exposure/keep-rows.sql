-- With the withheld columns at rest, notes which rows of other tenants the owner sees.
DO $$
DECLARE
  s pg_temp.secret;
BEGIN
  FOR s IN SELECT * FROM pg_temp.secret WHERE withheld IS NULL LOOP
    CALL pg_temp.keep_rows(s);
  END LOOP;
END
$$
