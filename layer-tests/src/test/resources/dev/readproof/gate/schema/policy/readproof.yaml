format: 1
role: agent
read: [public.*]
withhold: [users.email, users.diagnosis, users.pin, users.salary, users.born, users.flagged, users.token, users.profile,
           users.codes, users.temper, users.home, users.salt, users.balance, users.seen_from, users.initials, vault.keys.secret]
tenant: {setting: app.tenant_id, column: tenant_id}
queries:
  order_by_id:
    description: One order.
    sql: SELECT total FROM orders WHERE id = $1 AND total > $2;
    parameters: [{name: id, type: string}, {name: least, type: number}]
callers:
  - {groups: [analysts], role: analyst, url_variable: ANALYST_URL, read: [tenants, users], withhold: [users.nickname]}
