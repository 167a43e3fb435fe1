-- An operator family. One of its operators brings in the rest, and its support functions.
-- version
ARRAY(SELECT oid FROM pg_catalog.pg_amop WHERE amopfamily OPERATOR(pg_catalog.=) it.oid
      ORDER BY amoplefttype, amoprighttype, amopstrategy),
ARRAY(SELECT oid FROM pg_catalog.pg_amproc WHERE amprocfamily OPERATOR(pg_catalog.=) it.oid
      ORDER BY amproclefttype, amprocrighttype, amprocnum)
-- facts
(WITH trees (tree, classid, objid) AS (SELECT '', 0::oid, 0::oid WHERE false
 ), parts (catalog, oid) AS (
   SELECT 'pg_operator'::regclass, amopopr FROM pg_amop WHERE amopfamily = it.oid
   UNION ALL SELECT 'pg_proc'::regclass, amproc FROM pg_amproc WHERE amprocfamily = it.oid AND oid > 16383
 ), {links})
-- rows
pg_catalog.pg_opfamily it
