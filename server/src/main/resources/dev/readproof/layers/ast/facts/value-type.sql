-- The type value.type, as a ValueType. A domain converts as its base type does.
SELECT json_build_object(
  'oid', CASE WHEN base.typtype IN ('b', 'e', 'r', 'm') THEN base.oid::int8 ELSE 0 END,
  'isArray', base.typelem <> 0 AND base.typlen = -1,
  'implicitCasts', ARRAY(
    SELECT casttarget::int8 FROM pg_cast WHERE castsource = base.oid AND castcontext = 'i'))
FROM pg_type t
JOIN pg_type base ON base.oid = CASE WHEN t.typtype = 'd' THEN t.typbasetype ELSE t.oid END
WHERE t.oid = value.type
