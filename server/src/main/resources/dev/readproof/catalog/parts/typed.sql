-- The columns of a TypedName, for json_to_record. NameParameter says when it has oids.
(database text, schema text, name text, whole text, variants text, folded text, oids oid[])
