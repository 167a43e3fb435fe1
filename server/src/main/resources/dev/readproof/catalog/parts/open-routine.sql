-- Whether the scope opens the routine p.
(scope.functions ? ((scope.numbers ->> p.pronamespace::regnamespace::text) || '.' || p.proname)
  OR scope.whole ? p.pronamespace::regnamespace::text
    AND has_schema_privilege(p.pronamespace, 'USAGE') AND has_function_privilege(p.oid, 'EXECUTE')) IS TRUE
