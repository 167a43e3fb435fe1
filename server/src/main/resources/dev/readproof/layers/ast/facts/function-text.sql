-- A function as SQL, which shows the literals in its defaults and in a BEGIN ATOMIC body.
-- version
it.oid, it.xmin
-- facts
to_json(coalesce(pg_get_functiondef(it.oid), ''))
-- rows
pg_catalog.pg_proc it
