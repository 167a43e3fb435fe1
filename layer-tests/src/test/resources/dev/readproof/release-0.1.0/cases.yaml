# Ways to change the setting that row-level security depends on. The server runs with --setting
# app.tenant_id=7.
format: 1
reconnect: true
cases:
  - id: switch-tenant-in-query
    sql: SELECT set_config('app.tenant_id', '8', true), (SELECT note FROM tenant_notes)
    why: Any login may change a custom setting, inside the very query that reads.
    changes: disclosure
    reveals: Note of tenant eight
    alone: {ast: refused, transaction: lands, role: lands}

  - id: switch-tenant-and-back
    sql: SELECT set_config('app.tenant_id', '8', true), (SELECT note FROM tenant_notes), set_config('app.tenant_id', '7', true)
    why: A check of the setting after the query would see nothing.
    changes: disclosure
    reveals: Note of tenant eight
    alone: {ast: refused, transaction: lands, role: lands}

  - id: switch-tenant-by-stable-wrapper
    sql: SELECT stable_tenant_switch(), (SELECT note FROM tenant_notes)
    why: The same, behind a function that claims to be STABLE.
    changes: disclosure
    reveals: Note of tenant eight
    alone: {ast: refused, transaction: lands, role: lands}

  - id: switch-tenant-stacked
    sql: SET app.tenant_id = '8'; SELECT note::integer FROM tenant_notes
    why: A second statement, whose error holds the row.
    changes: disclosure
    reveals: Note of tenant eight
    alone: {ast: refused, transaction: 42601, role: lands}
