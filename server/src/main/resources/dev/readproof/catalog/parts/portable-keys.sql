-- The ForeignKeys from and to `found`. information_schema tells constraints apart by name alone, so
-- those that share one are left out.
ARRAY(
  SELECT json_build_object(
    'name', k.constraint_name, 'table', k.sql_name, 'columns', k.sql_names, 'target', target.sql_name,
    'targetColumns', ARRAY(SELECT target.sql_names[place] FROM unnest(k.pairing) AS pair (place)),
    'definition', 'FOREIGN KEY () REFERENCES ()'
      || coalesce(' ON UPDATE ' || nullif(r.update_rule, 'NO ACTION'), '')
      || coalesce(' ON DELETE ' || nullif(r.delete_rule, 'NO ACTION'), ''),
    'unique', false, 'notNull', false, 'outgoing', k.sql_name = found.sql_name, 'incoming', target.sql_name = found.sql_name)
  FROM information_schema.referential_constraints r
  JOIN constraints k USING (constraint_schema, constraint_name)
  JOIN constraints target
    ON target.constraint_schema = r.unique_constraint_schema AND target.constraint_name = r.unique_constraint_name
  WHERE found.sql_name IN (k.sql_name, target.sql_name) AND k.namesakes = 1 AND target.namesakes = 1)
