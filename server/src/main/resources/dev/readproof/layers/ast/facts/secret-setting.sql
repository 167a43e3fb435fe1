-- Each setting whose name matches the key, and in which the login can see a value. While archiving
-- is off, archive_command shows as "(disabled)", and only reset_val has the command.
-- version
it.name, it.category
-- facts
json_build_object(
  'label', it.name, 'columns', json_build_object('name', it.name, 'category', it.category))
-- rows
(SELECT name, category FROM pg_catalog.pg_settings
 WHERE vartype OPERATOR(pg_catalog.=) 'string' AND name OPERATOR(pg_catalog.~*) key1
   AND (setting OPERATOR(pg_catalog.<>) ALL ('{"",(disabled)}')
        OR reset_val OPERATOR(pg_catalog.<>) '')) it
