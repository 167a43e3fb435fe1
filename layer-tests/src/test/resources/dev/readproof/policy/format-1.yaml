format: 1
role: agent
read: [public.*, sales.deal]
withhold: [public.users.diagnosis]
reveal: [public.invitations.token]
tenant: {setting: app.tenant_id, column: tenant_id}

functions:
  - name: public.monthly_report
    reason: It only reads, with dynamic SQL.
    definition: sha256:6a8fd11a0551c19688bae267dc545f2bf1251d42a92fcd3ecc27f7a870a035cb

accept:
  - rule: table-write
    object: net.http_request_queue
    reason: pg_net grants this to PUBLIC, and only the platform can revoke it.
    definition: sha256:f0d0b566762afee66536080f0f3a71c4ee4d5312a449ab0c2fa98714450d8007
    owner: supabase_admin
    expires: 2099-06-30

callers:
  - {groups: [support], role: support_agent, url_variable: SUPPORT_DATABASE_URL, read: [public.orders], withhold: [public.orders.total]}
  - {subjects: [nightly-report], groups: [analysts]}
claims: {groups: realm_access.roles, tenant: org_id}

queries:
  orders_by_status:
    description: The newest orders with one status.
    sql: SELECT id, status FROM orders WHERE status = $1 AND ($2::int IS NULL OR id < $2) ORDER BY id DESC
    parameters:
      - {name: status, type: string, description: new or paid}
      - {name: before, type: integer, required: false}
tools: [named, describe_table]
