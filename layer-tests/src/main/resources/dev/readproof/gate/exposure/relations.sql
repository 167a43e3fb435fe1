-- What the experiment must know of each table and view, beside how to read it.
SELECT r.name, relkind IN ('v', 'm') AS is_view,
       r.oid IN (SELECT relation FROM pg_temp.tenant_column) AND NOT relispartition AS has_tenants,
       r.oid IN (SELECT relation FROM pg_temp.mishap) AND relkind = 'm' AS stale,
       -- A partition shows only rows that its parents show.
       ARRAY(SELECT unnest(ARRAY[nspname, a.relname])::text
             FROM pg_catalog.pg_class a JOIN pg_catalog.pg_namespace n ON n.oid = a.relnamespace
             WHERE a.oid = ANY (r.oid || ARRAY(SELECT relid::oid FROM pg_partition_ancestors(r.oid)))) AS lineage,
       -- The secrets that it may well show. If it cannot be tested, the claim cannot be known.
       ARRAY(SELECT id FROM pg_temp.secret WHERE relation = r.oid AND r.relkind NOT IN ('v', 'm')
             UNION
             SELECT s.id
             FROM pg_temp.view_use u
             JOIN pg_temp.secret s ON s.relation::oid = u.relation
             JOIN pg_catalog.pg_class base ON base.oid = u.relation
             JOIN pg_catalog.pg_class reader ON reader.oid = u.reader
             JOIN pg_catalog.pg_roles owner ON owner.oid = reader.relowner
             WHERE u.view = r.oid AND CASE WHEN s.withheld IS NOT NULL
               THEN u.attnum = (SELECT attnum FROM pg_catalog.pg_attribute WHERE attrelid = base.oid AND attname = s.withheld)
                    AND (s.relation, s.withheld) NOT IN (SELECT relation, name FROM pg_temp.tenant_column)
               ELSE r.relkind = 'm' OR reader.relkind = 'm' OR NOT base.relrowsecurity
                    OR (coalesce(reader.reloptions::text, '') !~* 'security_invoker=(t|on|y|1)'
                        AND (rolsuper OR rolbypassrls
                             OR (pg_has_role(owner.oid, base.relowner, 'USAGE') AND NOT base.relforcerowsecurity))) END) AS at_stake
FROM pg_temp.own_relation r
WHERE relnamespace <> 'readproof_spare'::regnamespace
