-- What a value of the type value.type can hold, as a Content.
SELECT CASE
  WHEN t.oid IN ('text'::regtype, 'varchar'::regtype, 'bpchar'::regtype, 'name'::regtype) THEN 'TEXT'
  WHEN t.oid IN ('regproc'::regtype, 'regprocedure'::regtype) THEN 'FUNCTION'
  WHEN t.typtype = 'c' THEN 'ROW'
  WHEN base.oid < 16384 AND (base.typname = 'oid' OR base.typname LIKE 'reg%') THEN 'OID'
  WHEN base.oid < 16384
    AND (base.typcategory IN ('B', 'D', 'G', 'I', 'N', 'R', 'T', 'V') OR base.typname = 'uuid')
    THEN CASE WHEN t.oid < 16384 THEN 'PLAIN' ELSE 'DOMAIN' END
  WHEN base.oid > 16383 AND base.typtype IN ('b', 'e', 'r', 'm') AND base.typcategory <> 'A'
    -- A type such as citext is text under another name.
    AND (SELECT prosrc FROM pg_proc WHERE oid = base.typinput) NOT IN ('textin', 'varcharin', 'byteain')
    THEN 'OWN'
  ELSE 'ANYTHING' END
FROM pg_type t
JOIN pg_type element ON element.oid = CASE WHEN t.typelem <> 0 AND t.typlen = -1 THEN t.typelem ELSE t.oid END
JOIN pg_type base ON base.oid = CASE WHEN element.typtype = 'd' THEN element.typbasetype ELSE element.oid END
WHERE t.oid = value.type
