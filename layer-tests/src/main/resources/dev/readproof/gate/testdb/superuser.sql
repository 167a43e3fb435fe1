-- The gate works as a superuser named postgres. An image may have no such role, or a lesser one.
DO $$
BEGIN
  IF to_regrole('postgres') IS NULL THEN
    CREATE ROLE postgres;
  END IF;
END
$$;
ALTER ROLE postgres SUPERUSER LOGIN PASSWORD %s
