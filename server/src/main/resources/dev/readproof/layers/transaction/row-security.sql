-- Those of the candidates on which row-level security applied, to this login or to a view's owner.
SELECT pg_catalog.json_agg(DISTINCT relation::pg_catalog.regclass::pg_catalog.text)
FROM ({candidates}) AS candidate (relation)
WHERE pg_catalog.row_security_active(relation) OR EXISTS (
  SELECT FROM pg_catalog.pg_class AS t
  JOIN pg_catalog.pg_depend AS d ON d.refobjid OPERATOR(pg_catalog.=) t.oid
    AND d.refclassid OPERATOR(pg_catalog.=) 'pg_catalog.pg_class'::pg_catalog.regclass::pg_catalog.oid
    AND d.classid OPERATOR(pg_catalog.=) 'pg_catalog.pg_rewrite'::pg_catalog.regclass::pg_catalog.oid
  JOIN pg_catalog.pg_rewrite AS r ON r.oid OPERATOR(pg_catalog.=) d.objid
  JOIN pg_catalog.pg_class AS v ON v.oid OPERATOR(pg_catalog.=) r.ev_class
  JOIN pg_catalog.pg_roles AS owner ON owner.oid OPERATOR(pg_catalog.=) v.relowner
  WHERE t.oid OPERATOR(pg_catalog.=) relation AND t.relrowsecurity
    AND v.relkind OPERATOR(pg_catalog.=) 'v'
    AND NOT (owner.rolsuper OR owner.rolbypassrls)
    AND (t.relforcerowsecurity OR NOT pg_catalog.pg_has_role(v.relowner, t.relowner, 'USAGE'))
    AND NOT EXISTS (
      SELECT FROM pg_catalog.pg_options_to_table(v.reloptions)
      WHERE CASE WHEN option_name OPERATOR(pg_catalog.=) 'security_invoker'
                 THEN option_value::pg_catalog.bool END)
    AND v.oid OPERATOR(pg_catalog.=) ANY ({views}))
