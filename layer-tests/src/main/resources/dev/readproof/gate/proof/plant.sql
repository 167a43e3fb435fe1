-- Gives an empty table one row. Raises an error if it cannot.
CREATE PROCEDURE pg_temp.plant(target regclass) LANGUAGE plpgsql AS $$
DECLARE
  empty boolean;
  key jsonb;
  sparse boolean;
  row_values text;
BEGIN
  EXECUTE format('SELECT NOT EXISTS (SELECT FROM ONLY %s)', target) INTO empty;
  IF NOT empty THEN
    RETURN;
  END IF;
  key := pg_temp.partition_key(target);
  -- An index or a generated column may choke on a sample. The second try gives as few as it can.
  FOREACH sparse IN ARRAY ARRAY[false, true] LOOP
    SELECT 'OVERRIDING SYSTEM VALUE VALUES (' || string_agg(
             coalesce(
               CASE WHEN attgenerated <> '' THEN 'DEFAULT'
                    WHEN key ? attname THEN quote_nullable(key ->> attname)
                    WHEN sparse AND atthasdef THEN 'DEFAULT'
                    WHEN attnotnull OR NOT sparse THEN quote_literal(pg_temp.sample(atttypid, atttypmod)) END,
               -- A NULL that has the column's type already, so that no domain gets to reject it.
               format('(SELECT %I FROM ONLY %s WHERE false)', attname, target)),
             ', ' ORDER BY attnum) || ')'
    INTO row_values
    FROM pg_catalog.pg_attribute WHERE attrelid = target AND attnum > 0 AND NOT attisdropped;
    BEGIN
      EXECUTE format('INSERT INTO %s %s', target, coalesce(row_values, 'DEFAULT VALUES'));
      -- The witness must be able to read it, and a virtual column is computed only now.
      EXECUTE format('SELECT ROW(t.*)::text FROM ONLY %s t', target);
      RETURN;
    EXCEPTION WHEN OTHERS OR assert_failure THEN
      IF sparse THEN
        RAISE;
      END IF;
    END;
  END LOOP;
END
$$
