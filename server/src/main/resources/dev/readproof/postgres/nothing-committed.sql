-- Fails, so that PostgreSQL skips the rest of the pipeline, if the snapshot is no longer $1.
SELECT (CASE WHEN pg_catalog.pg_current_snapshot()::pg_catalog.text OPERATOR(pg_catalog.<>) $1
             THEN 'readproof: the database has changed; the catalog will be checked again'
             ELSE '0'
        END)::pg_catalog.int4
