-- The values of one planted row, by column name. Shape 1 has only what it must, and leaves the rest
-- to defaults and NULL. Given a secret, it bears its mark wherever no join can depend on the value.
CREATE FUNCTION pg_temp.row_of(target regclass, key int, sparse boolean, hints jsonb, secret int)
RETURNS jsonb LANGUAGE sql AS $$
  SELECT coalesce(jsonb_object_agg(attname,
           CASE WHEN hints ? lower(attname) AND hints ->> lower(attname) IS NULL AND NOT attnotnull THEN NULL
                ELSE coalesce(
                  (SELECT pg_temp.fitting(atttypid, atttypmod, ARRAY[hints ->> lower(attname)]) WHERE hints ? lower(attname)),
                  CASE WHEN secret IS NOT NULL AND NOT joins THEN pg_temp.mark(atttypid, atttypmod, secret) END,
                  pg_temp.keyed(atttypid, atttypmod, key)) END), '{}')
  FROM pg_catalog.pg_attribute,
  LATERAL (SELECT attname ~ '(^id|_id|Id|ID)$' OR EXISTS (
    SELECT FROM pg_catalog.pg_constraint WHERE conrelid = target AND contype IN ('p', 'f', 'u') AND attnum = ANY (conkey))) AS role (joins)
  WHERE attrelid = target AND attnum > 0 AND NOT attisdropped
    AND (joins OR NOT sparse OR (attnotnull AND NOT atthasdef))
$$;

-- Plants the first of these rows that the table takes, with its triggers if it can.
-- Returns the SQLSTATE of the last failure, or NULL.
CREATE FUNCTION pg_temp.plant_one(target regclass, choices jsonb[]) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  triggers boolean := pg_temp.has_triggers(target);
  fire boolean;
  choice jsonb;
  failure text;
BEGIN
  FOREACH choice IN ARRAY choices LOOP
    FOREACH fire IN ARRAY CASE WHEN triggers THEN '{t,f}' ELSE '{t}' END::boolean[] LOOP
      BEGIN
        CALL pg_temp.fire_triggers(fire);
        CALL pg_temp.insert_row(target, choice, true);
        IF NOT fire THEN
          INSERT INTO pg_temp.mishap VALUES (target, failure) ON CONFLICT DO NOTHING;
        END IF;
        RETURN NULL;
      EXCEPTION WHEN OTHERS OR assert_failure THEN
        failure := SQLSTATE;
      END;
    END LOOP;
  END LOOP;
  RETURN failure;
END
$$;

-- A third tenant, for a comparison that is too loose: one below the login's, or one whose name starts with it.
CREATE FUNCTION pg_temp.neighbour(target regclass) RETURNS text LANGUAGE sql AS $$
  SELECT pg_temp.fitting(type, typmod, ARRAY[CASE (pg_temp.base_type(type)).typcategory WHEN 'S' THEN own || '0' END,
                                             pg_temp.keyed(type, typmod, pg_temp.key_of(-1, true))])
  FROM pg_temp.tenant_column, pg_temp.tenant_rule WHERE relation = target LIMIT 1
$$;

-- Plants a row of each shape for each of the two tenants. A table without the tenant column gets
-- them too, for joins. What could not be planted shows later, when the owner looks.
CREATE PROCEDURE pg_temp.plant_rows(target regclass) LANGUAGE plpgsql AS $$
DECLARE
  rule pg_temp.tenant_rule := (SELECT r FROM pg_temp.tenant_rule r);
  tenant_name name := (SELECT name FROM pg_temp.tenant_column WHERE relation = target);
  root regclass := coalesce(pg_partition_root(target), target);
  secret int := (SELECT id FROM pg_temp.secret WHERE relation = root AND withheld IS NULL);
  bounds jsonb := '{}';
  planned record;
  tenant text;
  of_tenant jsonb;
  choices jsonb[];
BEGIN
  SET CONSTRAINTS ALL IMMEDIATE;
  BEGIN
    bounds := pg_temp.partition_key(target);
  EXCEPTION WHEN OTHERS THEN
    NULL; -- The planned values may still fall within them.
  END;
  FOR planned IN
    SELECT number, hints, other, pg_temp.key_of(number, other) AS key
    FROM (SELECT generate_series(-1, 2), '{}'::jsonb
          UNION SELECT number, hints FROM pg_temp.table_shape JOIN pg_catalog.pg_class c ON table_name = lower(relname)
                WHERE c.oid IN (target, root)) AS shapes (number, hints),
         unnest('{f,t}'::boolean[]) AS other
    WHERE other OR number >= 0
    ORDER BY number < 0, key
  LOOP
    -- Code that names one tenant outright shows that tenant's rows to all.
    tenant := CASE WHEN NOT planned.other THEN rule.own
                   WHEN planned.number < 0 THEN coalesce(pg_temp.neighbour(target), rule.other)
                   ELSE coalesce(planned.hints ->> lower(tenant_name), rule.other) END;
    of_tenant := CASE WHEN tenant_name IS NULL THEN '{}' ELSE jsonb_build_object(tenant_name, tenant) END;
    CALL pg_temp.act_for(tenant);
    choices := ARRAY[pg_temp.row_of(target, planned.key, planned.number = 1, planned.hints,
                                    CASE WHEN planned.other AND planned.number = 0 THEN secret END) || of_tenant];
    IF bounds <> '{}' THEN
      choices := choices || (choices[1] || bounds || of_tenant);
      choices := choices || CASE WHEN planned.other THEN ARRAY[choices[1] || bounds] END;
    END IF;
    CONTINUE WHEN pg_temp.plant_one(target, choices) IS NULL OR planned.number <> 0;
    -- The first shape must go in. An index or a generated column may choke on a value.
    choices := choices || (pg_temp.row_of(target, planned.key, true, '{}', NULL) || bounds || of_tenant)
                       || (bounds || of_tenant);
    IF pg_temp.plant_one(target, choices) IN ('23505', '23P01') AND tenant_name IS NOT NULL THEN
      CALL pg_temp.allow_duplicates(target, NULL);
      PERFORM pg_temp.plant_one(target, choices);
    END IF;
  END LOOP;
END
$$
