SELECT json_object_agg(key, json_build_array(hash, amount, marks)) FROM (
  SELECT key, sum(hashtext(coalesce('=' || value, '')))::text AS hash, count(*) AS amount,
         string_agg(DISTINCT (SELECT string_agg(DISTINCT hit[1], ' ') FROM regexp_matches(value, '(%s)', 'gi') AS hit), ' ') AS marks
  FROM (SELECT to_json(answer.*) AS whole FROM (
%s
  ) AS answer) AS each_row,
  LATERAL (SELECT key, value FROM json_each_text(whole) UNION ALL SELECT '', whole::text) AS field
  GROUP BY key) AS each_column
