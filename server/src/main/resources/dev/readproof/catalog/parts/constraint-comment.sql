-- The comment on the constraint k.
(SELECT d.description FROM /* unscoped */ pg_catalog.pg_description d
 WHERE d.objoid = k.oid AND d.classoid = 'pg_catalog.pg_constraint'::regclass)
