-- Finds the tables with the tenant column, and two tenants that the most of them can hold.
INSERT INTO pg_temp.tenant_column
SELECT DISTINCT ON (r.oid) r.oid, attname, atttypid, atttypmod
FROM pg_temp.own_relation r
JOIN pg_catalog.pg_attribute ON attrelid = r.oid AND NOT attisdropped
JOIN pg_temp.tenant_rule ON attname = ANY (columns)
WHERE relkind IN ('r', 'p', 'f');

WITH kind AS (SELECT type, typmod, count(*) AS tables FROM pg_temp.tenant_column GROUP BY 1, 2),
pair AS MATERIALIZED (
  SELECT DISTINCT pg_temp.keyed(type, typmod, pg_temp.key_of(0, false)) AS own,
                  pg_temp.keyed(type, typmod, pg_temp.key_of(0, true)) AS other
  FROM kind UNION SELECT pg_temp.key_of(0, false)::text, pg_temp.key_of(0, true)::text)
UPDATE pg_temp.tenant_rule SET (own, other) = (
  SELECT rtrim(own), rtrim(other) FROM pair WHERE own <> other
  ORDER BY (SELECT sum(tables) FROM kind, pg_temp.fitting(type, typmod, ARRAY[own])) DESC NULLS LAST, own LIMIT 1);
TRUNCATE pg_temp.keyed_value;

INSERT INTO pg_temp.secret (relation)
SELECT relation FROM pg_temp.tenant_column JOIN pg_temp.own_relation r ON r.oid = relation
WHERE NOT relispartition ORDER BY r.name;

-- Where partitions are made as tenants or months come, none may have room for a planted row yet.
CREATE SCHEMA readproof_spare;
DO $$
DECLARE
  parent record;
BEGIN
  FOR parent IN
    SELECT r.oid, r.name, partstrat FROM pg_temp.own_relation r JOIN pg_catalog.pg_partitioned_table ON partrelid = r.oid
    WHERE NOT EXISTS (SELECT FROM pg_catalog.pg_inherits WHERE inhparent = r.oid)
       OR (partstrat <> 'h' AND partdefid = 0)
  LOOP
    EXECUTE format('CREATE TABLE readproof_spare.%I PARTITION OF %s %s', 'of_' || parent.oid, parent.name,
                   CASE parent.partstrat WHEN 'h' THEN 'FOR VALUES WITH (MODULUS 1, REMAINDER 0)' ELSE 'DEFAULT' END);
  END LOOP;
END
$$;

INSERT INTO pg_temp.tenant_column
SELECT inhrelid, t.name, type, typmod FROM pg_temp.tenant_column t JOIN pg_catalog.pg_inherits ON inhparent = relation
ON CONFLICT DO NOTHING
