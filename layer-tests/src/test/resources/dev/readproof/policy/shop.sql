-- A shop with two tenants. Each value that the login must never see starts with "hidden".
CREATE TABLE users (
  id int PRIMARY KEY, tenant_id int NOT NULL, name text, diagnosis text UNIQUE, password_hash text);
CREATE TABLE orders (id int, tenant_id int NOT NULL, item text) PARTITION BY RANGE (id);
CREATE TABLE orders_old PARTITION OF orders FOR VALUES FROM (0) TO (100);
CREATE TABLE countries (code text);
CREATE SCHEMA hr CREATE TABLE salaries (amount text);
CREATE SCHEMA sales CREATE TABLE deal (title text) CREATE TABLE forecast (guess text);

INSERT INTO users VALUES
  (1, 1, 'Ann', 'hidden flu', 'hidden hash'), (2, 2, 'hidden Bob', 'hidden gout', 'hidden hash');
INSERT INTO orders VALUES (1, 1, 'tea'), (2, 2, 'hidden rum');
INSERT INTO hr.salaries VALUES ('hidden salary');
INSERT INTO sales.forecast VALUES ('hidden forecast');
ANALYZE;

ALTER TABLE users ENABLE ROW LEVEL SECURITY;
ALTER TABLE orders ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON users USING (tenant_id = current_setting('app.tenant_id')::int);
CREATE POLICY own ON orders USING (tenant_id = current_setting('app.tenant_id')::int);
