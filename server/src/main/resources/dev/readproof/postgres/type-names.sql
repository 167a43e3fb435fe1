SELECT coalesce(json_object_agg(oid, typname), '{}') FROM pg_type WHERE oid = ANY ($1::oid[])
