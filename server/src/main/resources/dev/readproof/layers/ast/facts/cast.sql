-- A cast that is not built in. It is listed under its less common type, so that fewer queries have
-- to check it. to_json applies even an explicit one.
-- version
it.oid
-- facts
(SELECT json_build_object(
  'trigger', CASE WHEN to_target THEN 'NAMED'
                  WHEN it.castsource < 16384 AND it.casttarget < 16384 THEN 'EVERY_QUERY'
                  WHEN explicit AND NOT is_json THEN 'VALUE_AND_CAST'
                  ELSE 'VALUE' END,
  'types', (
    SELECT ARRAY[oid, typarray, CASE WHEN typlen = -1 THEN typelem ELSE 0 END]::int8[] FROM pg_type
    WHERE oid = CASE WHEN to_target OR it.castsource < 16384 THEN it.casttarget ELSE it.castsource END),
  'function', it.castfunc::int8,
  'family', 0,
  'servesAnyType', is_json,
  'implicitFromArray', it.castcontext = 'i' AND EXISTS (
    SELECT FROM pg_type WHERE oid = it.castsource AND typelem <> 0 AND typlen = -1),
  'ofExtension', EXISTS ({extension}))
 FROM (SELECT it.castcontext = 'e',
         it.castcontext = 'e' AND (it.casttarget > 16383 OR it.castsource < 16384),
         it.casttarget IN ('json'::regtype, 'jsonb'::regtype)) AS shape (explicit, to_target, is_json))
-- rows
pg_catalog.pg_cast it
