-- The materialized views that a dump without data leaves unreadable, each after those that it uses.
SELECT name FROM pg_temp.own_relation WHERE relkind = 'm' AND NOT relispopulated ORDER BY oid
