# Changes to shop.sql after which the login can read a hidden value, with the finding that names the
# route. "GRANT" alone stands for a grant of the relation that the finding names.
- finding: withheld-column public.users
  change: GRANT SELECT (diagnosis) ON users TO LOGIN
  read: SELECT diagnosis FROM users
- finding: withheld-column public.users
  change: GRANT SELECT ON users TO PUBLIC
  read: SELECT diagnosis FROM users
- finding: withheld-column public.users
  change: CREATE ROLE GROUP1; GRANT SELECT ON users TO GROUP1; GRANT GROUP1 TO LOGIN
  read: SELECT diagnosis FROM users
- finding: withheld-column public.users
  change: ALTER TABLE users ADD loud text GENERATED ALWAYS AS (lower(diagnosis)) STORED; GRANT SELECT (loud) ON users TO LOGIN
  read: SELECT loud FROM users
- finding: withheld-column public.claims
  change: CREATE TABLE claims (what text REFERENCES users (diagnosis)); INSERT INTO claims VALUES ('hidden flu'); GRANT
- finding: withheld-column public.people
  change: CREATE TABLE people (diagnosis text); ALTER TABLE users INHERIT people; GRANT
- finding: withheld-column public.staff
  change: CREATE TABLE staff () INHERITS (users); INSERT INTO staff VALUES (3, 1, '', 'hidden'); GRANT
- finding: withheld-column public.outer_view
  change: CREATE VIEW inner_view AS SELECT diagnosis AS d FROM users; CREATE VIEW outer_view AS TABLE inner_view; GRANT
- finding: withheld-column public.whole
  change: CREATE VIEW whole AS SELECT to_jsonb(u) FROM users u; GRANT
- finding: withheld-column public.kept
  change: >
    CREATE FUNCTION f() RETURNS text LANGUAGE sql AS 'SELECT max(diagnosis) FROM public.users';
    CREATE MATERIALIZED VIEW kept AS SELECT f(); GRANT
- finding: withheld-column public.samples
  change: CREATE VIEW samples AS SELECT stavalues1::text FROM pg_statistic WHERE starelid = 'users'::regclass; GRANT
- finding: catalog-secrets pg_catalog.pg_statistic
  change: GRANT
  read: SELECT stavalues1 FROM pg_statistic WHERE starelid = 'users'::regclass
- finding: security-definer public.peek()
  change: CREATE FUNCTION peek() RETURNS text LANGUAGE sql SECURITY DEFINER AS 'SELECT max(diagnosis) FROM public.users'
  read: SELECT peek()

- finding: beyond-policy sales.forecast
  change: GRANT
- finding: beyond-policy hr.salaries
  change: CREATE ROLE GROUP1; GRANT USAGE ON SCHEMA hr TO GROUP1; GRANT SELECT ON hr.salaries TO GROUP1; GRANT GROUP1 TO LOGIN
- finding: beyond-policy public.pay
  change: CREATE VIEW inner_pay AS TABLE hr.salaries; CREATE VIEW pay AS TABLE inner_pay; GRANT
- finding: beyond-policy public.part
  change: >
    CREATE TABLE hr.bonus (amount text) PARTITION BY LIST (amount);
    CREATE TABLE part PARTITION OF hr.bonus DEFAULT; INSERT INTO part VALUES ('hidden'); GRANT
- finding: beyond-policy 4711
  change: SELECT lo_from_bytea(4711, 'hidden'); GRANT SELECT ON LARGE OBJECT 4711 TO LOGIN
  read: SELECT encode(lo_get(4711), 'escape')
- finding: beyond-policy pg_read_all_stats
  change: GRANT pg_read_all_stats TO LOGIN
  read: SELECT 'hidden' FROM pg_stat_activity WHERE backend_type = 'checkpointer'

- finding: tenant-gap public.orders
  change: ALTER TABLE orders DISABLE ROW LEVEL SECURITY
- finding: tenant-gap public.orders
  change: CREATE POLICY everyone ON orders FOR SELECT USING (true)
- finding: tenant-gap public.orders
  change: CREATE ROLE GROUP1; GRANT GROUP1 TO LOGIN; CREATE POLICY support ON orders TO GROUP1 USING (true)
- finding: tenant-gap public.orders
  change: >
    CREATE ROLE GROUP1; GRANT SELECT ON orders TO GROUP1; GRANT GROUP1 TO LOGIN;
    ALTER POLICY own ON orders USING (true);
    CREATE POLICY only_own ON orders AS RESTRICTIVE TO LOGIN USING (tenant_id = current_setting('app.tenant_id')::int)
  before: SET ROLE GROUP1
- finding: tenant-gap public.orders_old
  change: GRANT
- finding: tenant-gap public.notes
  change: CREATE TABLE notes ("Tenant_Id" int, note text); INSERT INTO notes VALUES (2, 'hidden'); GRANT
- finding: tenant-gap public.note_texts
  change: >
    CREATE TABLE notes (tenant_id int, note text); INSERT INTO notes VALUES (2, 'hidden');
    CREATE VIEW note_texts AS SELECT note FROM notes; GRANT
- finding: tenant-gap public.things
  change: >
    CREATE TABLE things (thing text); CREATE TABLE owned (tenant_id int) INHERITS (things);
    INSERT INTO owned VALUES ('hidden', 2);
    ALTER TABLE things ENABLE ROW LEVEL SECURITY; CREATE POLICY every ON things USING (true);
    ALTER TABLE owned ENABLE ROW LEVEL SECURITY; GRANT
- finding: row-security-gap public.items
  change: CREATE VIEW items AS SELECT item FROM orders; GRANT
- finding: bypass-row-security LOGIN
  change: ALTER ROLE LOGIN BYPASSRLS
  read: TABLE orders
