-- Puts the marks into the planner's statistics, as autovacuum would.
DO $$
DECLARE
  relation text;
BEGIN
  FOR relation IN SELECT name FROM pg_temp.own_relation WHERE relkind IN ('r', 'p', 'm') LOOP
    BEGIN
      EXECUTE 'ANALYZE ' || relation;
    EXCEPTION WHEN OTHERS THEN
      NULL; -- An expression of a statistics object may choke on a planted value.
    END;
  END LOOP;
END
$$
