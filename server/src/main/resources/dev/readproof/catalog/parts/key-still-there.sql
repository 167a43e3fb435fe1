-- Whether both tables of the foreign key k have not been dropped since the query's snapshot.
(pg_table_is_visible(k.conrelid) IS NOT NULL AND pg_table_is_visible(k.confrelid) IS NOT NULL)
