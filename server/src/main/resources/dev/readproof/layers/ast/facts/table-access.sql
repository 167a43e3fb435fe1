-- What of a relation is hidden from the login. A view's owner may be under policies that the login
-- is not, so they count as well where the login cannot read the table itself.
-- version
it.oid, it.hides_rows, it.hidden_columns, it.relhassubclass
-- facts
json_build_object(
  'hidesRows', it.hides_rows,
  'hiddenColumns', it.hidden_columns,
  'hasChildren', it.relhassubclass,
  'isIndex', it.relkind IN ('i', 'I'))
-- rows
(SELECT c.oid, c.relname, c.relkind, c.relhassubclass, c.relrowsecurity,
   c.relrowsecurity AND (
     pg_catalog.row_security_active(c.oid) OR NOT pg_catalog.has_table_privilege(c.oid, 'SELECT'))
     AS hides_rows,
   ARRAY(
     SELECT attname FROM pg_catalog.pg_attribute
     WHERE attrelid OPERATOR(pg_catalog.=) c.oid AND attnum OPERATOR(pg_catalog.>) 0
       AND NOT attisdropped AND NOT pg_catalog.has_column_privilege(attrelid, attnum, 'SELECT')
     ORDER BY attnum) AS hidden_columns
 FROM pg_catalog.pg_class c) it
