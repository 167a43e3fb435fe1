-- The policy p as a Policy. Its expressions, which take locks to print, come only with deparse.allowed.
json_build_object(
  'name', quote_ident(p.polname),
  'command', CASE p.polcmd
    WHEN 'r' THEN 'SELECT' WHEN 'a' THEN 'INSERT' WHEN 'w' THEN 'UPDATE' WHEN 'd' THEN 'DELETE' ELSE 'ALL' END,
  'permissive', p.polpermissive,
  'roles', CASE WHEN p.polroles = '{0}' THEN '{PUBLIC}' ELSE p.polroles::regrole[]::text[] END,
  'using', CASE WHEN deparse.allowed THEN coalesce(
    pg_get_expr(p.polqual, p.polrelid, true) /* if scoped: , CASE WHEN p.has_using THEN (TABLE scope_withheld) END */) END,
  'check', CASE WHEN deparse.allowed THEN coalesce(
    pg_get_expr(p.polwithcheck, p.polrelid, true) /* if scoped: , CASE WHEN p.has_check THEN (TABLE scope_withheld) END */) END)
