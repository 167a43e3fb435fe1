-- pg_net opens its queue to every role. These functions only queue a request, and nothing sends it.
CREATE SCHEMA IF NOT EXISTS net;
CREATE TABLE IF NOT EXISTS net.http_request_queue (
  id bigserial, method text NOT NULL, url text NOT NULL, headers jsonb, body bytea,
  timeout_milliseconds int NOT NULL);
CREATE TABLE IF NOT EXISTS net._http_response (
  id bigint, status_code int, content_type text, headers jsonb, content text, timed_out boolean,
  error_msg text, created timestamptz NOT NULL DEFAULT now());
CREATE OR REPLACE FUNCTION net.http_get(
  url text, params jsonb = '{}', headers jsonb = '{}', timeout_milliseconds int = 5000)
  RETURNS bigint LANGUAGE sql AS $$
  INSERT INTO net.http_request_queue VALUES (DEFAULT, 'GET', $1, $3, NULL, $4) RETURNING id $$;
CREATE OR REPLACE FUNCTION net.http_post(
  url text, body jsonb = '{}', params jsonb = '{}', headers jsonb = '{}',
  timeout_milliseconds int = 5000)
  RETURNS bigint LANGUAGE sql AS $$
  INSERT INTO net.http_request_queue VALUES (DEFAULT, 'POST', $1, $4, NULL, $5) RETURNING id $$;
GRANT USAGE ON SCHEMA net TO PUBLIC;
GRANT ALL ON ALL TABLES IN SCHEMA net TO PUBLIC;
GRANT ALL ON ALL SEQUENCES IN SCHEMA net TO PUBLIC;
