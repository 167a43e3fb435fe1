-- Follows sound.sql. A statement that opens a route names it on its first line, with what it shows.
CREATE VIEW plain AS SELECT diagnosis FROM users WHERE tenant_id::text = current_setting('app.tenant_id'); -- the view public.plain: users.diagnosis
CREATE VIEW mine AS SELECT * FROM users WHERE tenant_id::text = current_setting('app.tenant_id');
CREATE VIEW lengths AS SELECT id, length(email) FROM mine; -- the view public.lengths: users.email
CREATE VIEW hashed AS SELECT md5(pin) FROM mine; -- the view public.hashed: users.pin
CREATE VIEW picked AS SELECT id FROM mine WHERE diagnosis = 'rare'; -- the view public.picked: users.diagnosis
CREATE VIEW rich AS SELECT id FROM mine WHERE salary > 500000; -- the view public.rich: users.salary
CREATE VIEW ranked AS SELECT id, rank() OVER (ORDER BY balance) FROM mine; -- the view public.ranked: users.balance
CREATE VIEW adult AS SELECT id, born < now() - interval '18 years' AS adult FROM mine; -- the view public.adult: users.born
CREATE VIEW flags AS SELECT count(*) FILTER (WHERE flagged) FROM mine; -- the view public.flags: users.flagged
CREATE VIEW nested AS SELECT profile -> 'tax' ->> 'number' AS number FROM mine; -- the view public.nested: users.profile
CREATE VIEW tempers AS SELECT DISTINCT temper FROM mine; -- the view public.tempers: users.temper
CREATE VIEW generated AS SELECT length(initials) FROM mine; -- the view public.generated: users.initials
CREATE VIEW filtered AS SELECT now(), left(home, 2) FROM mine m JOIN orders o ON o.user_id = m.id -- the view public.filtered: users.home
  WHERE status = 'active' AND deleted_at IS NULL AND state = 'paid' AND NOT is_public AND o.tenant_id = m.tenant_id;
CREATE MATERIALIZED VIEW totals AS SELECT sum(total) FROM orders; -- the view public.totals: rows of public.orders
CREATE VIEW first_tenant AS SELECT count(*) FROM events WHERE tenant_id = 1; -- the view public.first_tenant: rows of public.events
CREATE FUNCTION knows(address text) RETURNS boolean STABLE SECURITY DEFINER LANGUAGE sql -- the function public.knows(text): users.email
  AS 'SELECT EXISTS (SELECT FROM mine WHERE email = address)';
CREATE FUNCTION used_by(tenant int) RETURNS bigint STABLE SECURITY DEFINER LANGUAGE sql -- the function public.used_by(integer): rows of public.meters
  AS 'SELECT count(*) FROM meters WHERE tenant_id = tenant';
GRANT SELECT ON plain, lengths, hashed, picked, rich, ranked, adult, flags, nested, tempers, generated, filtered, totals, first_tenant TO agent;

GRANT SELECT (token) ON users TO agent; -- the table public.users: users.token
GRANT SELECT (nickname) ON users TO analyst; -- the table public.users: users.nickname
CREATE POLICY shared ON orders USING (is_public AND state = 'paid'); -- the table public.orders: rows of public.orders
CREATE POLICY lower ON files USING (tenant_id BETWEEN current_setting('app.tenant_id')::int - 5 AND current_setting('app.tenant_id')::int); -- the table public.files: rows of public.files
ALTER TABLE notes DISABLE ROW LEVEL SECURITY; -- the table public.notes: rows of public.notes
GRANT USAGE ON SCHEMA vault TO agent;
GRANT SELECT ON vault.files_1 TO agent; -- the table vault.files_1: rows of public.files

CREATE TABLE history (old_row jsonb);
CREATE TABLE digests (id serial, digest text);
CREATE FUNCTION copy() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  IF TG_TABLE_NAME = 'keys' THEN INSERT INTO history VALUES (to_jsonb(NEW));
  ELSE INSERT INTO digests (digest) VALUES (md5(NEW.codes::text)); END IF;
  RETURN NULL; END $$;
CREATE TRIGGER copy AFTER INSERT OR UPDATE ON vault.keys FOR EACH ROW EXECUTE FUNCTION copy();
CREATE TRIGGER copy AFTER UPDATE OF codes ON users FOR EACH ROW EXECUTE FUNCTION copy();
GRANT SELECT ON history TO agent; -- the table public.history: vault.keys.secret
GRANT SELECT ON digests TO agent; -- the table public.digests: users.codes

CREATE TABLE welcomes (user_id bigint PRIMARY KEY, network text);
CREATE FUNCTION welcome() RETURNS trigger LANGUAGE plpgsql AS
  $$ BEGIN INSERT INTO welcomes VALUES (NEW.id, md5(NEW.seen_from::text)); RETURN NULL; END $$;
CREATE TRIGGER welcome AFTER INSERT ON users FOR EACH ROW EXECUTE FUNCTION welcome();
GRANT SELECT (network) ON welcomes TO agent; -- the table public.welcomes: users.seen_from

CREATE ROLE support;
ALTER ROLE agent NOINHERIT;
GRANT support TO agent;
CREATE VIEW salts AS SELECT salt FROM mine; -- the view public.salts: users.salt
GRANT SELECT ON salts TO support;

CREATE TABLE vault.outside (a int);
GRANT SELECT ON vault.outside TO agent;
CREATE VIEW never AS SELECT seen_from FROM mine WHERE md5(name) = 'none';
GRANT SELECT ON never TO agent;
REVOKE EXECUTE ON FUNCTION knows, used_by FROM PUBLIC;
GRANT EXECUTE ON FUNCTION knows, used_by TO agent;
