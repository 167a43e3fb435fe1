-- A schema of a search path.
-- version
it.nspname
-- facts
to_json(it.nspname)
-- rows
pg_catalog.pg_namespace it
