-- The Dependents of the column that the TypedName $3 means.
SELECT json_build_object('lookup', found.lookup, 'table', found.oid::regclass,
  'columns', ARRAY(
    SELECT a.attname FROM pg_catalog.pg_attribute a
    WHERE a.attrelid = found.oid AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum),
  'dependents', (
    SELECT (
      WITH RECURSIVE
        -- include dependency-walk
      , views AS MATERIALIZED (
        SELECT name, row_number() OVER () <= 100 AS in_pattern
        FROM (
          SELECT DISTINCT (SELECT c.relname FROM pg_catalog.pg_class c WHERE c.oid = r.objid AND c.relkind IN ('v', 'm'))
          FROM reached r WHERE r.classid = 'pg_catalog.pg_class'::regclass AND r.objsubid = 0) named (name)
        WHERE name IS NOT NULL)
      , patterns AS MATERIALIZED (
        SELECT role, '(^|\W)(' || string_agg(regexp_replace(name, '[]^[$.*+?(){}|\\]', '\\\&', 'g'), '|') || ')(\W|$)' AS words
        FROM (
          VALUES ('column', a.attname), ('table', (SELECT c.relname FROM pg_catalog.pg_class c WHERE c.oid = a.attrelid))
          UNION ALL
          SELECT 'view', name FROM views WHERE in_pattern) named (role, name)
        GROUP BY role)
      -- A pattern is quickest, but one of thousands of names does not compile. The rest go by their first word.
      , view_words AS MATERIALIZED (SELECT substring(lower(name) FROM '\w+') FROM views WHERE NOT in_pattern)
      SELECT json_build_object(
        'inherited', a.attinhcount > 0,
        'inPartitionKey', EXISTS (
          SELECT FROM reached r WHERE r.objsubid > 0 AND EXISTS (
            SELECT FROM /* unscoped */ pg_catalog.pg_depend d
            WHERE d.classid = r.classid AND d.objid = r.objid AND d.objsubid = r.objsubid
              AND d.deptype = 'i' AND d.refobjid = r.objid OFFSET 0)),
        'objects', ARRAY(
          SELECT json_build_object('name', name, 'silently', silently, 'through', through, 'comment', comment) FROM (
            SELECT
              CASE WHEN
                -- include still-there
                THEN pg_describe_object(o.classid, o.objid, o.objsubid) END,
              bool_or(o.silently),
              CASE WHEN bool_and(o.view IS NOT NULL) THEN min(o.view::regclass::text)
                /* if scoped: FILTER (WHERE EXISTS (SELECT FROM scope_tables shown WHERE shown.oid = o.view)) */ END,
              CASE WHEN o.classid = 'pg_catalog.pg_constraint'::regclass THEN (SELECT
                -- include constraint-comment
                FROM (SELECT o.objid AS oid) k) END
            FROM reached o
            WHERE o.classid <> 'pg_catalog.pg_attrdef'::regclass
              /* if scoped: AND EXISTS (SELECT FROM scope_objects shown
                WHERE shown.classid = o.classid AND shown.objid = o.objid AND shown.objsubid = o.objsubid OFFSET 0) */
            GROUP BY o.classid, o.objid, o.objsubid
            -- Parts of other objects, and the copies that partitions and children hold, go without saying.
            HAVING bool_and(o.deptype IN ('n', 'a', 'x')) AND NOT EXISTS (
              SELECT FROM /* unscoped */ pg_catalog.pg_constraint k
              WHERE o.classid = 'pg_catalog.pg_constraint'::regclass AND k.oid = o.objid
                AND (NOT k.conislocal OR k.contype = 'n') OFFSET 0)
            OFFSET 0) object (name, silently, through, comment)
          WHERE name IS NOT NULL),
        -- PostgreSQL records no dependency for a body that is kept as text, nor for a trigger's arguments.
        'mentions', array_remove(ARRAY(
          SELECT CASE WHEN
            -- include routine-still-there
            THEN pg_describe_object('pg_catalog.pg_proc'::regclass, p.oid, 0) END
          FROM /* unscoped */ pg_catalog.pg_proc p
          WHERE p.oid >= 16384 /* if scoped: AND p.oid IN (SELECT oid FROM pg_catalog.pg_proc) IS TRUE */ AND (
            p.prosrc ~* (SELECT words FROM patterns WHERE role = 'view')
            OR EXISTS (TABLE view_words) AND EXISTS (
              SELECT FROM regexp_split_to_table(lower(p.prosrc), '\W+') word WHERE word IN (TABLE view_words) IS TRUE)
            OR p.prosrc ~* (SELECT words FROM patterns WHERE role = 'column') AND (
              p.prosrc ~* (SELECT words FROM patterns WHERE role = 'table')
              OR p.oid IN (SELECT t.tgfoid FROM pg_catalog.pg_trigger t WHERE t.tgrelid = a.attrelid)))
          UNION ALL
          SELECT pg_describe_object('pg_catalog.pg_trigger'::regclass, t.oid, 0)
          FROM pg_catalog.pg_trigger t
          WHERE t.tgrelid = a.attrelid AND position(
            '\x00'::bytea || convert_to(a.attname, getdatabaseencoding()) || '\x00'::bytea IN '\x00'::bytea || t.tgargs) > 0), NULL)))
    FROM (
      SELECT a.* FROM pg_catalog.pg_attribute a, json_to_record($3::text::json) AS typed
        -- include typed
      WHERE a.attrelid = found.oid AND a.attnum > 0 AND NOT a.attisdropped AND (a.attname = typed.whole
        OR translate(a.attname, typed.variants, typed.folded) = translate(typed.name, typed.variants, typed.folded))
      ORDER BY a.attname IN (typed.name, typed.whole) DESC
      LIMIT 1) a))
FROM
  -- include found
