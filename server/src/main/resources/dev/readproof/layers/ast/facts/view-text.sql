-- A view as SQL, which shows the literals that it passes to a function.
-- version
it.oid, it.xmin
-- facts
to_json(coalesce(pg_get_viewdef(it.ev_class), ''))
-- rows
pg_catalog.pg_rewrite it
