CREATE TABLE IF NOT EXISTS flyway_schema_history (
  installed_rank int PRIMARY KEY, version varchar(50), description varchar(200) NOT NULL,
  type varchar(20) NOT NULL, script varchar(1000) NOT NULL, checksum int,
  installed_by varchar(100) NOT NULL, installed_on timestamp NOT NULL DEFAULT now(),
  execution_time int NOT NULL, success boolean NOT NULL);
-- After each migration:
INSERT INTO flyway_schema_history
SELECT count(*) + 1, nullif(:version, ''), '', 'SQL', :name, NULL, user, now(), 0, true
FROM flyway_schema_history
