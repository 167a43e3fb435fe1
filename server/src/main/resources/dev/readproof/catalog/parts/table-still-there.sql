-- Whether the relation c has not been dropped since the query's snapshot. It would be named by its number.
pg_table_is_visible(c.oid) IS NOT NULL
