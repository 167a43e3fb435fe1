-- The layer does not follow system views, so each one over a private source must be known.
SELECT string_agg(viewname, ' ') FROM pg_views
WHERE schemaname IN ('pg_catalog', 'information_schema')
  AND definition ~ ('passwd|rolpassword|conninfo|\m(um|srv|fdw|ft)options|stavalues|stxd(mcv|expr)'
    || '|\mquery\M|backend_activity|pg_show_all|current_setting\([^'']|pg_hba|pg_stat_(get_)?xact_')
  -- PrivateSources lists these.
  AND viewname !~ ('^(pg_(shadow|user_mappings|stats|settings|file_settings|hba_file_rules)'
    || '|pg_stat_activity|pg_stat_xact_((all|sys|user)_tables|user_functions)'
    || '|_pg_(user_mappings|foreign_(servers|data_wrappers|tables))'
    || '|(user_mapping|foreign_(server|data_wrapper|table))_options)$')
  -- These mask the password, keep to policies, or take other columns of pg_stat_get_activity.
  AND viewname NOT IN ('pg_roles', 'pg_user', 'pg_stat_wal_receiver', 'pg_stats_ext',
    'pg_stats_ext_exprs', 'pg_stat_replication', 'pg_stat_ssl', 'pg_stat_gssapi')
