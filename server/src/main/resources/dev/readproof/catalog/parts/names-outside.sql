-- Whether written.text, for which PostgreSQL records no dependency, holds the name of something outside the scope.
-- Strings and comments count too, as SQL is often built from them.
(EXISTS (
    SELECT FROM regexp_split_to_table(lower(written.text), '(?:\\[nrt]|[^a-z0-9_])+') word
    WHERE word IN (TABLE scope_outside_names) IS TRUE)
  OR EXISTS (
    SELECT FROM scope_outside_odd_names odd WHERE strpos(translate(lower(written.text), '"''', ''), odd.name) > 0))
