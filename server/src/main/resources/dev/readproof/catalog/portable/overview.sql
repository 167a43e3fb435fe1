-- overview.sql from information_schema alone.
WITH
  -- include portable-listing
SELECT json_build_object(
  'listing', listing,
  'schemas', ARRAY(SELECT json_build_object('name', schema_name) FROM listed GROUP BY schema_name ORDER BY schema_name),
  'extensions', json_build_array(), 'enums', json_build_array(), 'referenced', json_build_array(),
  'warnings', json_build_array())
FROM listing
