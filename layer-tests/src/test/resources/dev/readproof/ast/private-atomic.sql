CREATE FUNCTION atomic_verifier() RETURNS text RETURN (SELECT max(rolpassword) FROM pg_authid);
CREATE FUNCTION atomic_name() RETURNS text RETURN (SELECT max(rolname::text) FROM pg_authid);
CREATE FUNCTION atomic_upstream() RETURNS text RETURN current_setting('primary_conninfo');
CREATE FUNCTION atomic_tenant() RETURNS text RETURN current_setting('app.tenant', true);
