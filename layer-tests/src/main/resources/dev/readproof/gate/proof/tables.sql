-- The team's tables, in the order to sample them: one of each kind in turn, so that a rare kind is
-- never crowded out. The hash spreads the choice over the names, and repeats it from run to run.
SELECT name, relkind = 'p' AS partitioned,
       (SELECT coalesce(string_agg(quote_ident(attname), ', ' ORDER BY attnum), '')
        FROM pg_catalog.pg_attribute
        WHERE attrelid = r.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '') AS columns
FROM pg_temp.own_relation r
WHERE relkind IN ('r', 'p')
ORDER BY row_number() OVER (
           PARTITION BY relnamespace, relkind, relispartition, relpersistence, relrowsecurity,
                        relhastriggers, relhasrules, relacl::text
           ORDER BY md5(name)),
         name
