-- How the caller's connection finds names. Our catalog reads pin another path, and note the caller's.
-- version
CURRENT_USER, it.schemas, it.setting
-- facts
json_build_object(
  'schemas', it.schemas::text[],
  'searchPath', it.setting,
  'user', to_regrole(quote_ident(CURRENT_USER))::int8,
  'foldsByLocale', pg_encoding_max_length(pg_char_to_encoding(getdatabaseencoding())) = 1
                   AND getdatabaseencoding() <> 'SQL_ASCII')
-- rows
(SELECT
   CASE WHEN pinned THEN pg_catalog.current_setting('readproof.schemas')
        ELSE pg_catalog.current_schemas(false)::pg_catalog.text END,
   pg_catalog.current_setting(CASE WHEN pinned THEN 'readproof.search_path' ELSE 'search_path' END)
 FROM (SELECT pg_catalog.current_setting('readproof.schemas', true) OPERATOR(pg_catalog.<>) '')
   AS catalog_read (pinned)) AS it (schemas, setting)
