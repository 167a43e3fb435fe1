-- One row if row-level security applies to the login on any table.
-- version
it.applies
-- facts
to_json(it.applies)
-- rows
(SELECT true FROM pg_catalog.pg_class
 WHERE relrowsecurity AND pg_catalog.row_security_active(oid) LIMIT 1) AS it (applies)
