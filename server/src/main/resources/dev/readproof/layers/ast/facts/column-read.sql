-- Each column that a view, a table's policies or a BEGIN ATOMIC body reads, by PostgreSQL's own
-- list for its check of privileges. That list counts from 7, which stands for the whole row.
-- version
it.relation, it.name, it.granted, it.passed_on
-- facts
json_build_object(
  'relation', it.relation::int8, 'name', it.name, 'granted', it.granted, 'passedOn', it.passed_on)
-- rows
(SELECT a.attrelid, a.attname, pg_catalog.has_column_privilege(a.attrelid, a.attnum, 'SELECT'),
   tree OPERATOR(pg_catalog.!~)
     ':quals [{]|[{](?!(QUERY|ALIAS|RTE|RANGETBLENTRY|RTEPERMISSIONINFO|FROMEXPR|RANGETBLREF|TARGETENTRY|VAR) )'
 FROM (
     SELECT pg_catalog.concat(ev_action) FROM pg_catalog.pg_rewrite
     WHERE ev_class OPERATOR(pg_catalog.=) key1 AND ev_type OPERATOR(pg_catalog.=) '1'
     UNION ALL
     SELECT pg_catalog.concat(polqual) FROM pg_catalog.pg_policy
     WHERE polrelid OPERATOR(pg_catalog.=) key1 AND polcmd OPERATOR(pg_catalog.=) ANY ('{r,*}')
     UNION ALL
     -- PostgreSQL 13 has no such column.
     SELECT pg_catalog.to_jsonb(p) OPERATOR(pg_catalog.->>) 'prosqlbody'
     FROM pg_catalog.pg_proc p WHERE oid OPERATOR(pg_catalog.=) key1) AS trees (tree),
   -- TABLESAMPLE stands between a relation and its list, so such a relation counts as read whole.
   pg_catalog.regexp_matches(
     tree, ':relid ([0-9]+) [^{}]*?(?::tablesample [{]|:selectedCols [(]b([ 0-9]*)[)])', 'g') AS found,
   LATERAL (SELECT * FROM pg_catalog.pg_attribute
            WHERE attrelid OPERATOR(pg_catalog.=) found[1]::pg_catalog.oid OFFSET 0) a
 WHERE a.attnum OPERATOR(pg_catalog.>) 0 AND NOT a.attisdropped
   AND pg_catalog.string_to_array(COALESCE(found[2], '7'), ' ') OPERATOR(pg_catalog.&&)
     ARRAY['7', pg_catalog.concat(a.attnum OPERATOR(pg_catalog.+) 7)]
) AS it (relation, name, granted, passed_on)
