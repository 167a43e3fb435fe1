-- Gives each row of a withheld column one of the choices. Which one follows from its primary key
-- and the turn, so rows differ from each other, and over enough turns each row has each choice.
CREATE PROCEDURE pg_temp.set_column(s pg_temp.secret, choices text[], turn int, fire boolean) LANGUAGE plpgsql AS $$
DECLARE
  rule pg_temp.tenant_rule := (SELECT r FROM pg_temp.tenant_rule r);
  tenant_name name := (SELECT name FROM pg_temp.tenant_column WHERE relation = s.relation);
  change text;
BEGIN
  SELECT format('UPDATE %s SET %I = (%L::text[])[1 + (hashtext(ROW(%s)::text)::bigint + 2147483648 + %s) %% %s]::%s',
                s.relation, attname, choices,
                (SELECT string_agg(quote_ident(k.attname), ', ' ORDER BY k.attnum)
                 FROM pg_catalog.pg_constraint
                 JOIN pg_catalog.pg_attribute k ON k.attrelid = conrelid AND k.attnum = ANY (conkey)
                 WHERE conrelid = s.relation AND contype = 'p'),
                turn, cardinality(choices), format_type(atttypid, atttypmod))
  INTO change FROM pg_catalog.pg_attribute WHERE attrelid = s.relation AND attname = s.withheld;
  CALL pg_temp.fire_triggers(fire);
  IF fire AND tenant_name IS NOT NULL THEN
    CALL pg_temp.act_for(rule.other);
    EXECUTE format('%s WHERE %I::text = %L', change, tenant_name, rule.other);
    change := format('%s WHERE %I::text = %L', change, tenant_name, rule.own);
  END IF;
  CALL pg_temp.act_for(rule.own);
  EXECUTE change;
END
$$;

-- The values worth trying in a withheld column. The first that it takes is the one at rest.
CREATE FUNCTION pg_temp.offers(s pg_temp.secret, a pg_catalog.pg_attribute) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
  RETURN QUERY SELECT mark FROM pg_temp.mark(a.atttypid, a.atttypmod, s.id) AS mark WHERE mark IS NOT NULL;
  -- What a function is called with, in case it looks a row up by this column.
  RETURN NEXT pg_temp.keyed(a.atttypid, a.atttypmod, pg_temp.key_of(0, false));
  IF NOT a.attnotnull THEN
    RETURN NEXT NULL;
  END IF;
  RETURN QUERY SELECT pg_temp.fitting(a.atttypid, a.atttypmod, ARRAY(
    SELECT DISTINCT value FROM pg_temp.hint WHERE column_name = lower(a.attname) ORDER BY 1)) LIMIT 3;
  RETURN QUERY SELECT pg_temp.fitting(a.atttypid, a.atttypmod,
    CASE WHEN (pg_temp.base_type(a.atttypid)).typname IN ('json', 'jsonb')
         THEN ARRAY[pg_temp.document('7', 1)::text, pg_temp.document('7', 2)::text]
         ELSE ARRAY['other@example.com', '0', '1971-06-15 12:34:56', pg_temp.keyed(a.atttypid, a.atttypmod, pg_temp.key_of(2, true))]
              || ARRAY(SELECT unnest(ARRAY[replace(candidate, '1', '2'), candidate])
                       FROM pg_temp.candidates(a.atttypid, a.atttypmod) AS candidate) END) LIMIT 3;
END
$$;

-- Finds the values that a withheld column takes, as the owner sees it, and leaves it at rest.
CREATE PROCEDURE pg_temp.plant_column(s pg_temp.secret) LANGUAGE plpgsql AS $$
DECLARE
  a pg_catalog.pg_attribute := (SELECT a FROM pg_catalog.pg_attribute a WHERE attrelid = s.relation AND attname = s.withheld);
  is_tenant boolean := (s.relation, s.withheld) IN (SELECT relation, name FROM pg_temp.tenant_column);
  taken text[] := '{}';
  offer text;
  part regclass;
  holding bigint;
BEGIN
  s.obstacle := CASE
    WHEN (SELECT relkind NOT IN ('r', 'p') OR oid < 16384 FROM pg_catalog.pg_class WHERE oid = s.relation) OR a.attgenerated = 'v'
      THEN 'It is not stored in a table of the team''s, so no value could be planted.'
    WHEN is_tenant OR EXISTS (SELECT FROM pg_catalog.pg_depend WHERE classid = 'pg_catalog.pg_policy'::regclass
                                AND refobjid = s.relation AND refobjsubid = a.attnum)
      THEN 'It decides which rows the login sees, so it was not changed.' END;
  IF s.obstacle IS NOT NULL THEN
    UPDATE pg_temp.secret SET obstacle = s.obstacle || ' Only a direct read of it was tried.' WHERE id = s.id;
    RETURN;
  END IF;
  FOR part IN
    WITH RECURSIVE family (member) AS (
      SELECT s.relation::oid UNION SELECT inhrelid FROM pg_catalog.pg_inherits JOIN family ON inhparent = member)
    TABLE family
  LOOP
    CALL pg_temp.allow_duplicates(part, s.withheld);
    UPDATE pg_catalog.pg_attribute SET attgenerated = '', attidentity = ''
    WHERE attrelid = part AND attname = s.withheld AND (attgenerated <> '' OR attidentity <> '');
  END LOOP;
  FOR offer IN SELECT pg_temp.offers(s, a) LOOP
    CONTINUE WHEN array_position(taken, offer) IS NOT NULL OR (offer IS NULL AND taken = '{}');
    BEGIN
      CALL pg_temp.set_column(s, ARRAY[offer], 0, false);
      EXECUTE format('SELECT count(*) FROM %s WHERE concat(%I) = %L', s.relation, s.withheld, coalesce(offer, '')) INTO holding;
      IF holding > 0 THEN
        taken := taken || offer;
        s.seen := holding;
      END IF;
    EXCEPTION WHEN OTHERS OR assert_failure THEN
      NULL; -- A partition's bounds, an index or a generated column may reject this one.
    END;
  END LOOP;
  UPDATE pg_temp.secret
  SET resting = taken[1], others = coalesce(taken[2:], '{}'), seen = s.seen,
      marked = coalesce(taken[1] = pg_temp.mark(a.atttypid, a.atttypmod, s.id), false),
      in_doubt = cardinality(taken) < 2,
      obstacle = CASE WHEN cardinality(taken) < 2 THEN 'No two values could be planted in it.' END
  WHERE id = s.id;
END
$$;

CREATE TEMP SEQUENCE fresh_key START 10001;

-- A trigger may copy a withheld value only when a row is new. So this inserts one with that value.
-- Unless it is to be kept, the row is then deleted quietly, and only its copies remain.
CREATE PROCEDURE pg_temp.insert_value(s pg_temp.secret, value text, keep boolean) LANGUAGE plpgsql AS $$
DECLARE
  tenant text := (SELECT own FROM pg_temp.tenant_rule);
  of_tenant jsonb := (SELECT jsonb_build_object(name, tenant) FROM pg_temp.tenant_column WHERE relation = s.relation);
  at_rest jsonb := (SELECT jsonb_object_agg(withheld, resting) FROM pg_temp.secret
                    WHERE relation = s.relation AND withheld IS NOT NULL AND obstacle IS NULL);
  key int;
BEGIN
  IF NOT pg_temp.has_triggers(s.relation, on_insert => true) THEN
    RETURN;
  END IF;
  key := nextval('pg_temp.fresh_key');
  CALL pg_temp.act_for(tenant);
  PERFORM pg_temp.plant_one(s.relation, ARRAY[
    pg_temp.row_of(s.relation, key, false, '{}', NULL) || coalesce(of_tenant, '{}')
    || at_rest || jsonb_build_object(s.withheld, value)]);
  IF NOT keep THEN
    CALL pg_temp.fire_triggers(false);
    EXECUTE format('DELETE FROM %s t WHERE age(t.xmin) <= 0 AND strpos(ROW(t.*)::text, %L) > 0', s.relation, key);
  END IF;
END
$$
