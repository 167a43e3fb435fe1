-- The roles that the given login can become. A predefined one adds nothing if it is inherited.
SELECT rolname FROM CAST(? AS name) AS login, pg_catalog.pg_roles
WHERE rolname <> login
  AND pg_has_role(login, oid, CASE WHEN current_setting('server_version_num')::int >= 160000 THEN 'SET' ELSE 'MEMBER' END)
  AND NOT (rolname ~ '^pg_' AND pg_has_role(login, oid, 'USAGE'))
  -- A superuser can become anyone, and reads all as it is.
  AND NOT (SELECT rolsuper FROM pg_catalog.pg_roles WHERE rolname = login)
ORDER BY 1
