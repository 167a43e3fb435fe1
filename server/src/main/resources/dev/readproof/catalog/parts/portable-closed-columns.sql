-- has-closed-columns.sql from information_schema alone.
/* if scoped: , 'columnsWithheld', EXISTS (
  SELECT 1 FROM found WHERE (found.schema_name, found.name) NOT IN (TABLE scope_portable_whole_tables)) */
