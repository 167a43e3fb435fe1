-- The comment on the relation c. obj_description would plan a query of its own in each call.
(SELECT d.description FROM /* unscoped */ pg_catalog.pg_description d
 WHERE d.objoid = c.oid AND d.classoid = 'pg_catalog.pg_class'::regclass AND d.objsubid = 0)
