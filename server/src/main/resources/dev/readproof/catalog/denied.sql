-- The built-in relations and functions that this login may not use. It reads no catalog, since any
-- of them may be closed: it tries each oid that initdb can give out, and gets NULL for an unused one.
SELECT json_build_object(
  'login', current_user,
  'tables', ARRAY(
    SELECT id::oid::regclass FROM generate_series(1, 16383) id
    WHERE NOT has_table_privilege(id::oid, 'SELECT')),
  'functions', ARRAY(
    SELECT id::oid::regprocedure FROM generate_series(1, 16383) id
    WHERE NOT has_function_privilege(id::oid, 'EXECUTE')))
