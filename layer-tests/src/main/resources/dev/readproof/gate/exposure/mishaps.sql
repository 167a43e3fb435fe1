SELECT CASE relkind WHEN 'm' THEN 'refresh of ' ELSE 'copies made by the triggers of ' END || pg_temp.name_of(relation) AS subject,
       format(CASE relkind WHEN 'm' THEN 'It failed on the planted rows (%s).'
                           ELSE 'A trigger or a rule refused a planted value (%s), which then went in without them.' END,
              sqlstate) AS reason
FROM pg_temp.mishap JOIN pg_catalog.pg_class c ON c.oid = relation
WHERE relnamespace <> 'readproof_spare'::regnamespace
ORDER BY 1
