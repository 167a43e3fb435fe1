SELECT json_build_object(
  'name', name, 'shown', current_setting(name), 'millis', setting::int8, 'source', source)
FROM pg_show_all_settings() WHERE name = $1
