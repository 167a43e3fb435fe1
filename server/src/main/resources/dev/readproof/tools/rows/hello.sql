SELECT json_build_object(
  'postgresql', current_setting('server_version'),
  'database', current_database(),
  'login', session_user,
  'timezone', coalesce(current_setting('readproof.timezone', true), current_setting('TimeZone')))
