-- The time zone, date style and client encoding that this login would have if the driver sent none.
-- $1 is the encoding that the connection string asks for, if any.
WITH stored AS (
  -- The login in this database comes first, then the login, the database, and all logins.
  SELECT DISTINCT ON (1) lower(split_part(entry, '=', 1)) AS name,
    substr(entry, strpos(entry, '=') + 1) AS value
  FROM pg_db_role_setting, unnest(setconfig) AS entry
  WHERE setrole IN (0, to_regrole(quote_ident(SESSION_USER)))
    AND setdatabase IN (0, (SELECT oid FROM pg_database WHERE datname = current_database()))
  ORDER BY 1, setrole DESC, setdatabase DESC
), chosen AS (
  -- The program that owns the connection has run SET.
  SELECT lower(name) AS name, setting AS value FROM pg_show_all_settings() WHERE source = 'session'
)
SELECT
  coalesce((SELECT value FROM chosen WHERE name = 'timezone'),
           (SELECT value FROM stored WHERE name = 'timezone'), current_setting('log_timezone')),
  coalesce((SELECT value FROM chosen WHERE name = 'datestyle'),
           (SELECT value FROM stored WHERE name = 'datestyle'), current_setting('DateStyle')),
  pg_encoding_to_char(pg_char_to_encoding(
    coalesce($1, (SELECT value FROM stored WHERE name = 'client_encoding'), 'UTF8')::name))
