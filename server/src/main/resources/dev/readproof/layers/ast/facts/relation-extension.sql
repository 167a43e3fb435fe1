-- The extension that a relation belongs to, or an empty string.
-- version
it.oid
-- facts
to_json(coalesce(({extension}), ''))
-- rows
pg_catalog.pg_class it
