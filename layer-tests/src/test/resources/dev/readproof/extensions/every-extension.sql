-- Left out: languages that need an interpreter, Debian's second names for PostGIS, pg_cron, and
-- pgTAP, which has no review.
DO $$ DECLARE e name; BEGIN
  FOR e IN SELECT name FROM pg_available_extensions
           WHERE name !~ 'pl(perl|python|tcl)|-3$|^pg_cron$|^pgtap$' ORDER BY name LOOP
    EXECUTE format('CREATE EXTENSION IF NOT EXISTS %I CASCADE', e);
  END LOOP;
END $$;
