SELECT coalesce(json_agg(json_build_object(
  'oid', oid::int4, 'name', typname, 'array', typcategory = 'A')), '[]')
FROM pg_type WHERE oid = ANY ($1::oid[])
