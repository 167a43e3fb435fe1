-- The first $3 facts under the rules listed in $2, with the memberships that lead to them.
-- Roles are named as SQL spells them, and PUBLIC as "-". An object that was dropped a moment ago
-- goes by its number.
SELECT json_build_object(
  'login', (SELECT oid::regrole FROM login),
  'database', quote_ident(current_database()),
  'version', current_setting('server_version'),
  'firstSuperuser', 10::oid::regrole,
  'steps', (
    SELECT coalesce(json_agg(json_build_object(
      'member', member::regrole, 'memberAssumed', member_assumed,
      'role', role::regrole, 'assumed', assumed,
      'inherits', inherits, 'sets', sets, 'grantor', grantor::regrole)
      ORDER BY member, role, grantor), '[]')
    FROM step WHERE member IS NOT NULL),
  'facts', (
    SELECT coalesce(json_agg(jsonb_strip_nulls(jsonb_build_object(
      'rule', rule, 'basis', basis, 'holder', holder::regrole, 'privileges', privileges,
      'kind', coalesce(named.type, 'object'), 'object', coalesce(named.identity, objid::text),
      'grantor', grantor::regrole, 'grantable', grantable) || coalesce(more, '{}'))), '[]')
    FROM (
      SELECT rule, basis, holder, classid, objid, grantor, more, bool_or(grantable) AS grantable,
        string_agg(privilege, ', ' ORDER BY privilege COLLATE "C") AS privileges
      FROM fact
      WHERE rule = ANY ((SELECT string_to_array($2::text, ','))::text[])
      GROUP BY rule, basis, holder, classid, objid, grantor, more
      ORDER BY array_position((SELECT string_to_array($2::text, ',')), rule), objid, holder
      LIMIT $3::text::integer
    ) chosen
    -- PostgreSQL 13 would fail on naming it.
    LEFT JOIN LATERAL pg_identify_object(CASE WHEN CASE classid
      WHEN 'pg_catalog.pg_class'::regclass THEN pg_table_is_visible(objid)
      WHEN 'pg_catalog.pg_proc'::regclass THEN pg_function_is_visible(objid)
      WHEN 'pg_catalog.pg_type'::regclass THEN pg_type_is_visible(objid)
      ELSE true END IS NOT NULL THEN classid END, objid, 0) named ON true))
