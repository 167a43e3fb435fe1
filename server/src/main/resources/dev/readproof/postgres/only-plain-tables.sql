-- Whether every relation of this name, in any schema, is read without a condition of its own.
SELECT to_json(coalesce(bool_and(relkind IN ('r', 'p', 'm') AND NOT relrowsecurity), false))
FROM pg_class WHERE relname = $1::name
