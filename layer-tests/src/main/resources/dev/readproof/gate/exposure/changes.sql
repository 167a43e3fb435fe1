-- The rows of other tenants, so that they can be put back after they were taken away.
CREATE TEMP TABLE spare_row (secret int, content text);
CREATE INDEX ON pg_temp.spare_row (secret);

-- The FROM and WHERE of those rows. One whose tenant is NULL belongs to no other tenant.
CREATE FUNCTION pg_temp.others_in(target regclass) RETURNS text LANGUAGE sql AS $$
  SELECT format('FROM %s %s t WHERE t.%I::text <> %L', CASE relkind WHEN 'r' THEN 'ONLY' END, target, name, own)
  FROM pg_temp.tenant_column JOIN pg_catalog.pg_class c ON c.oid = relation, pg_temp.tenant_rule WHERE relation = target
$$;

CREATE PROCEDURE pg_temp.keep_rows(s pg_temp.secret) LANGUAGE plpgsql AS $$
BEGIN
  IF (SELECT relkind FROM pg_catalog.pg_class WHERE oid = s.relation) = 'f' THEN
    UPDATE pg_temp.secret SET obstacle = 'It is a foreign table, and the gate connects to no other server.' WHERE id = s.id;
    RETURN;
  END IF;
  EXECUTE format('INSERT INTO pg_temp.spare_row SELECT %s, ROW(t.*)::text %s', s.id, pg_temp.others_in(s.relation));
  UPDATE pg_temp.secret SET (seen, marked, in_doubt, obstacle) = (
    SELECT count(*), count(*) FILTER (WHERE content ~ ('zqmark' || s.id || 'z|' || 918270000 + s.id)) > 0, count(*) = 0,
           CASE count(*) WHEN 0 THEN 'No row of another tenant could be planted in it.' END
    FROM pg_temp.spare_row WHERE secret = s.id)
  WHERE id = s.id;
EXCEPTION WHEN OTHERS THEN
  UPDATE pg_temp.secret SET in_doubt = true, obstacle = format('The owner could not read it (%s).', SQLSTATE) WHERE id = s.id;
END
$$;

CREATE PROCEDURE pg_temp.set_rows(s pg_temp.secret, present boolean, fire boolean) LANGUAGE plpgsql AS $$
DECLARE
  other text := (SELECT other FROM pg_temp.tenant_rule);
  columns text := (SELECT string_agg(quote_ident(attname), ', ') FROM pg_catalog.pg_attribute
                   WHERE attrelid = s.relation AND attnum > 0 AND NOT attisdropped AND attgenerated = '');
BEGIN
  CALL pg_temp.act_for(other);
  CALL pg_temp.fire_triggers(fire);
  IF NOT (present AND fire) THEN
    EXECUTE 'DELETE ' || pg_temp.others_in(s.relation);
  END IF;
  IF present THEN
    EXECUTE format('INSERT INTO %1$s (%2$s) OVERRIDING SYSTEM VALUE SELECT %2$s FROM unnest(ARRAY('
                   || 'SELECT content::%1$s FROM pg_temp.spare_row WHERE secret = %3$s))', pg_temp.name_of(s.relation), columns, s.id);
  END IF;
END
$$;

-- Turn 0 puts these secrets at rest. Any other turn changes the withheld columns among them, and
-- takes the other tenants' rows away. It writes twice: first so that triggers make their copies,
-- and then without them, since one may have refused or altered what was written.
CREATE PROCEDURE pg_temp.change(ids int[], turn int) LANGUAGE plpgsql AS $$
DECLARE
  fire boolean;
  s pg_temp.secret;
BEGIN
  SET CONSTRAINTS ALL IMMEDIATE;
  FOR s IN SELECT * FROM pg_temp.secret WHERE id = ANY (ids) AND withheld IS NOT NULL ORDER BY id LOOP
    CALL pg_temp.insert_value(s, CASE turn WHEN 0 THEN s.resting ELSE s.others[1 + turn % cardinality(s.others)] END, false);
  END LOOP;
  FOREACH fire IN ARRAY '{t,f}'::boolean[] LOOP
    FOR s IN SELECT * FROM pg_temp.secret WHERE id = ANY (ids) AND (NOT fire OR pg_temp.has_triggers(relation)) ORDER BY id LOOP
      BEGIN
        IF s.withheld IS NULL THEN
          CALL pg_temp.set_rows(s, turn = 0, fire);
        ELSE
          CALL pg_temp.set_column(s, CASE turn WHEN 0 THEN ARRAY[s.resting] ELSE s.others END, turn, fire);
        END IF;
      EXCEPTION WHEN OTHERS OR assert_failure THEN
        IF NOT fire THEN
          RAISE 'What was planted in % could not be changed (%).', pg_temp.name_of(s.relation), SQLSTATE
            USING ERRCODE = 'object_not_in_prerequisite_state';
        END IF;
        INSERT INTO pg_temp.mishap VALUES (s.relation, SQLSTATE) ON CONFLICT DO NOTHING;
      END;
    END LOOP;
  END LOOP;
END
$$;

-- Refreshes each materialized view after those that it reads. It acts for the other tenant, since
-- what one tenant's job leaves there is shown to all.
CREATE PROCEDURE pg_temp.refresh() LANGUAGE plpgsql AS $$
DECLARE
  other text := (SELECT other FROM pg_temp.tenant_rule);
  stale regclass;
BEGIN
  CALL pg_temp.act_for(other);
  FOR stale IN
    SELECT r.oid FROM pg_temp.own_relation r WHERE relkind = 'm'
    ORDER BY (SELECT count(DISTINCT relation) FROM pg_temp.view_use WHERE view = r.oid), r.oid
  LOOP
    BEGIN
      CALL pg_temp.allow_duplicates(stale, NULL);
      EXECUTE format('REFRESH MATERIALIZED VIEW %s', stale);
    EXCEPTION WHEN OTHERS OR assert_failure THEN
      INSERT INTO pg_temp.mishap VALUES (stale, SQLSTATE) ON CONFLICT DO NOTHING;
    END;
  END LOOP;
END
$$
