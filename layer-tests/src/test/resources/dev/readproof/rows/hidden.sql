-- The login sees 10 rows of mail, whichever table or view it reads them through.
CREATE TABLE mail AS
  SELECT n AS id, CASE WHEN n <= 10 THEN 1 ELSE 2 END AS tenant, md5(n::text) AS address,
         n::numeric AS size
  FROM generate_series(1, 6000) n;
CREATE TABLE parted (LIKE mail) PARTITION BY HASH (id);
CREATE TABLE parted_0 PARTITION OF parted FOR VALUES WITH (MODULUS 1, REMAINDER 0);
INSERT INTO parted TABLE mail;
ALTER TABLE mail ENABLE ROW LEVEL SECURITY;
ALTER TABLE parted ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON mail USING (tenant = 1);
CREATE POLICY own ON parted USING (tenant = 1);
CREATE FUNCTION inlined() RETURNS SETOF mail STABLE LANGUAGE sql AS 'TABLE mail';
CREATE FUNCTION allowed() RETURNS SETOF mail STABLE LANGUAGE sql AS 'TABLE mail';
CREATE FUNCTION counted() RETURNS bigint LANGUAGE sql AS 'SELECT count(*) FROM mail';
CREATE VIEW owners_view AS TABLE mail;
ALTER VIEW owners_view OWNER TO pg_monitor;
GRANT SELECT ON mail TO pg_monitor;

-- The login may not read the column diagnosis of these.
CREATE TABLE patients AS
  SELECT id, CASE tenant WHEN 1 THEN 'flu' ELSE 'rare' END AS diagnosis FROM mail;
CREATE TABLE wards (LIKE patients) PARTITION BY LIST (diagnosis);
CREATE TABLE wards_flu PARTITION OF wards FOR VALUES IN ('flu');
CREATE TABLE wards_rare PARTITION OF wards DEFAULT;
INSERT INTO wards TABLE patients;
CREATE VIEW common WITH (security_barrier) AS SELECT id FROM patients WHERE diagnosis = 'flu';
CREATE FUNCTION first_flu() RETURNS int LANGUAGE sql SECURITY DEFINER
  AS $$SELECT id FROM patients WHERE diagnosis = 'flu' LIMIT 1$$;

-- Nothing of these is hidden, though the login reads the first only through its view.
CREATE TABLE unlisted AS TABLE mail;
CREATE VIEW listed AS SELECT id, address FROM unlisted;
CREATE VIEW low_ids AS SELECT id FROM patients WHERE id < 5;
ANALYZE;
