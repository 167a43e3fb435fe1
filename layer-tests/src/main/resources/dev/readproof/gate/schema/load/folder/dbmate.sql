CREATE TABLE IF NOT EXISTS public.schema_migrations (version varchar PRIMARY KEY);
-- After each migration:
INSERT INTO public.schema_migrations VALUES (:version)
