-- Under a scope, a last member that says whether the relation `found` has more columns than are shown.
/* if scoped: , 'columnsWithheld', EXISTS (SELECT FROM scope_closed_columns a WHERE a.attrelid = found.oid) */
