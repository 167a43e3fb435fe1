-- Tables that have a key, and a column that lacks one
CREATE TABLE teams (id int PRIMARY KEY);
CREATE TABLE users (id int PRIMARY KEY, team_id int REFERENCES teams);
CREATE TABLE namespaces (id int PRIMARY KEY);
CREATE TABLE pools (id int PRIMARY KEY);
CREATE TABLE projects (id int PRIMARY KEY, pool_id int REFERENCES pools, namespace_id int);
CREATE TABLE badges (project_id int REFERENCES projects, group_id int REFERENCES namespaces, gid int REFERENCES pools);
CREATE TABLE boards (group_id int REFERENCES namespaces, gid int REFERENCES pools);
CREATE TABLE ci_runners (id int PRIMARY KEY, region int, UNIQUE (id, region));
CREATE TABLE ci_builds (id int PRIMARY KEY, project_id int REFERENCES projects, runner_id int, group_id int, creator_id int);
CREATE TABLE ci_running_builds (id int PRIMARY KEY, build_id int, group_id int, group_type text, gid int,
  runner_id int, region int, FOREIGN KEY (runner_id, region) REFERENCES ci_runners (id, region));

-- Four keys to one table, and constraints with comments
CREATE DOMAIN share AS int CONSTRAINT bounded CHECK (VALUE <= 100);
CREATE TABLE tasks (id int PRIMARY KEY, approver_id int REFERENCES users, assignee_id int REFERENCES users,
  closer_id int REFERENCES users, owner_id int NOT NULL REFERENCES users, cost int CHECK (cost >= 0), done share);
COMMENT ON CONSTRAINT tasks_owner_id_fkey ON tasks IS 'Who answers';
COMMENT ON CONSTRAINT tasks_cost_check ON tasks IS 'No debts';
COMMENT ON CONSTRAINT tasks_pkey ON tasks IS 'Never reused';
COMMENT ON CONSTRAINT bounded ON DOMAIN share IS 'In percent';

-- Inheritance, in two levels, with a child that adds a column and one that has two parents
CREATE TABLE log (line int, user_id int, team_id int REFERENCES teams);
CREATE TABLE log_1 (FOREIGN KEY (user_id) REFERENCES users, FOREIGN KEY (team_id) REFERENCES teams) INHERITS (log);
CREATE TABLE log_1a (FOREIGN KEY (user_id) REFERENCES users) INHERITS (log_1);
CREATE TABLE log_2 (LIKE log);
ALTER TABLE log_2 INHERIT log;
CREATE TABLE log_with_more (more int) INHERITS (log);
CREATE TABLE log_of_two () INHERITS (log_1, log_2);
INSERT INTO log_1a SELECT generate_series(1, 3000);
INSERT INTO log_2 SELECT generate_series(1, 1500);
INSERT INTO log_of_two SELECT generate_series(1, 500);
ANALYZE log, log_1, log_1a, log_2, log_with_more, log_of_two;
