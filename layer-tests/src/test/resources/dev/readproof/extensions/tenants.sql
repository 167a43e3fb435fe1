CREATE TABLE notes (tenant int, body text);
INSERT INTO notes VALUES (1, 'ours'), (2, 'theirs');
ALTER TABLE notes ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON notes USING (tenant = current_setting('app.tenant_id')::int);

-- pgTAP has a function plan(), which writes, in a schema that the login cannot use.
CREATE SCHEMA tap;
CREATE EXTENSION pgtap SCHEMA tap;
CREATE TABLE accounts AS SELECT 'pro'::text AS plan;
CREATE FUNCTION is_pro() RETURNS boolean STABLE LANGUAGE sql
  AS $$ SELECT EXISTS (SELECT FROM accounts a WHERE a.plan = 'pro') $$;
CREATE TABLE premium AS SELECT 1 AS id;
ALTER TABLE premium ENABLE ROW LEVEL SECURITY;
CREATE POLICY paying ON premium USING (is_pro());

GRANT SELECT ON notes, accounts, premium TO PUBLIC;
