-- Values for the key columns of a partition that put a row into it, by column name.
--
-- It tries combinations against the partition's own constraint. That covers range, list, hash and
-- default partitions, at any depth and with expressions as keys.
CREATE FUNCTION pg_temp.partition_key(partition regclass) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
  bounds text := pg_get_partition_constraintdef(partition);
  -- Twenty tries for each remainder leave a hash partition almost no chance to be missed.
  tries int := (SELECT 20 * max(hit[1]::int)
                FROM regexp_matches(bounds, 'satisfies_hash_partition\([^,]+, ([0-9]+)', 'g') AS hit);
  pairs text;
  choices text;
  key jsonb;
BEGIN
  IF bounds IS NULL THEN
    RETURN '{}';
  END IF;
  SELECT string_agg(format('%L, %I::text', attname, attname), ', '),
         string_agg(format('(SELECT value::%s AS %I FROM unnest(%L::text[]) AS value) AS key%s',
                           format_type(atttypid, atttypmod), attname, offered.texts, attnum), ', ')
  INTO pairs, choices
  FROM pg_catalog.pg_attribute
  JOIN pg_catalog.pg_type t ON t.oid = atttypid,
  LATERAL (
    SELECT array_remove(array_agg(pg_temp.accepted(atttypid, atttypmod, candidate)), NULL) || NULL::text AS texts
    FROM (SELECT pg_temp.constants(bounds)
          UNION ALL SELECT pg_temp.candidates(atttypid, atttypmod)
          UNION ALL SELECT CASE t.typcategory WHEN 'D' THEN (date '2020-01-01' + n)::text
                                              WHEN 'U' THEN md5(n::text) ELSE n::text END
                    FROM generate_series(1, tries) AS n) AS offers (candidate)
    WHERE candidate IS NOT NULL) AS offered
  WHERE attrelid = partition AND attname IN (
    -- A column of a partition key, even inside an expression, depends internally on its table.
    SELECT a.attname
    FROM pg_partition_ancestors(partition) AS ancestor
    JOIN pg_catalog.pg_depend d
      ON d.classid = 'pg_catalog.pg_class'::regclass AND d.objid = ancestor.relid AND d.deptype = 'i'
    JOIN pg_catalog.pg_attribute a ON a.attrelid = d.objid AND a.attnum = d.objsubid);
  EXECUTE format('SELECT jsonb_build_object(%s) FROM %s WHERE %s LIMIT 1', pairs, choices, bounds) INTO key;
  IF key IS NULL THEN
    RAISE 'no value that was tried falls within the bounds of the partition'
      USING ERRCODE = 'check_violation';
  END IF;
  RETURN key;
END
$$
