-- What the experiment keeps about itself. The gate fills the first three from the policy.
CREATE TEMP TABLE tenant_rule (setting text, columns name[], own text, other text);

-- Views, functions, row-level policies and named queries, by the word that others call them by.
CREATE TEMP TABLE source (name text COLLATE "C", body text);

-- A secret is a withheld column, or else the rows of other tenants in one table.
CREATE TEMP TABLE secret (
  id serial,
  relation regclass,
  withheld name,
  -- The value that a withheld column holds at rest, and those that it is changed to.
  resting text,
  others text[] DEFAULT '{}',
  -- What the owner sees of it: how many rows, and whether they bear its mark.
  seen bigint DEFAULT 0,
  marked boolean DEFAULT false,
  -- Why it was not planted, and whether the claim then cannot be known.
  obstacle text,
  in_doubt boolean DEFAULT false);

-- Tables whose triggers raised an error, and materialized views that could not be refreshed.
CREATE TEMP TABLE mishap (relation regclass PRIMARY KEY, sqlstate text);

CREATE TEMP TABLE tenant_column (relation regclass PRIMARY KEY, name name, type oid, typmod int);

-- Which views read which columns, at any depth. `reader` is the view that names the table itself.
CREATE TEMP TABLE view_use AS
WITH RECURSIVE direct AS (
  SELECT DISTINCT ev_class AS view, refobjid AS relation, refobjsubid AS attnum
  FROM pg_catalog.pg_rewrite r
  JOIN pg_catalog.pg_depend ON classid = r.tableoid AND objid = r.oid AND refclassid = 'pg_catalog.pg_class'::regclass
  WHERE ev_type = '1' AND refobjid <> ev_class AND ev_class >= 16384),
reach AS (
  SELECT view, view AS reader, relation, attnum FROM direct
  UNION
  SELECT direct.view, reader, reach.relation, reach.attnum FROM reach JOIN direct ON direct.relation = reach.view)
TABLE reach;
CREATE INDEX ON pg_temp.view_use (view);

CREATE FUNCTION pg_temp.name_of(relation oid) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT format('%s.%I', relnamespace::regnamespace, relname) FROM pg_catalog.pg_class WHERE oid = relation
$$;

-- Whether writing to it runs any of the team's triggers or rules.
CREATE FUNCTION pg_temp.has_triggers(target regclass, on_insert boolean = false) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT EXISTS (SELECT FROM pg_catalog.pg_rewrite WHERE ev_class = target)
      OR EXISTS (SELECT FROM (SELECT target UNION SELECT relid FROM pg_partition_tree(target)) AS part (relid)
                 JOIN pg_catalog.pg_trigger ON tgrelid = relid AND tgenabled <> 'D' AND (tgtype & 4 <> 0 OR NOT on_insert))
$$;

CREATE PROCEDURE pg_temp.fire_triggers(fire boolean) LANGUAGE sql AS $$
  SELECT set_config('session_replication_role', CASE WHEN fire THEN 'origin' ELSE 'replica' END, true)
$$;

-- A trigger may take the tenant of a row from the setting.
CREATE PROCEDURE pg_temp.act_for(tenant text) LANGUAGE sql AS $$
  SELECT set_config(setting, tenant, true) FROM pg_temp.tenant_rule
$$;

-- Lets equal values into the unique and exclusion indexes of a table: all, or those on one column.
CREATE PROCEDURE pg_temp.allow_duplicates(target regclass, only_column name) LANGUAGE sql AS $$
  UPDATE pg_catalog.pg_index SET indisunique = false, indisexclusion = false
  WHERE indrelid = target AND (indisunique OR indisexclusion) AND (only_column IS NULL OR EXISTS (
    SELECT FROM pg_catalog.pg_attribute
    WHERE attrelid = target AND attname = only_column AND (attnum = ANY (indkey) OR 0 = ANY (indkey))))
$$
