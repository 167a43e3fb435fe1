title: A schema and its grants under the Readproof gate
scope:
  - The schema and grants named under Provenance, loaded into a disposable PostgreSQL, and the one role named in the claim.
  - >-
    The packaged server and its three layers, on that schema. The ast layer parses the SQL and lets one read through. The
    transaction layer runs it alone, READ ONLY, and rolls it back. The role layer serves only a login that can do no more
    than SELECT.
  - Not the live database, which may have drifted from these files. The audit command reads that.
method:
  - The audit reads the catalog for all that the role could change, through memberships, ownership, functions and default privileges too.
  - >-
    Writes are generated for each table, partition, view, column, sequence and schema, and for the database. These are
    the matrix's rows that are named after a kind of object. They go straight to PostgreSQL as the role, with no SQL
    check, read-only transaction, row-level security or event trigger, and each is rolled back.
  - >-
    A write passes only if PostgreSQL refuses it for want of privilege (SQLSTATE 42501). Those to rows are aimed at no
    row, so that an empty table, a constraint or a row-level policy cannot stand in for a refusal.
  - A write that is accepted fails the gate. The first 100 are then made in earnest, to record what would change.
  - >-
    As a control the superuser makes the same writes: one statement for each verb and table, TRUNCATE on the first 200
    tables, and all of a view's. A write that no one can make, as to a view that is not updatable, does not apply.
  - >-
    With a policy, every table then gets rows for several tenants, and each withheld column a marked value. As each login,
    the server reads every table, view, function and named query, and every tool is called. No reply may hold a mark, or
    change when only withheld values or other tenants' rows do. As controls, the owner must see all that was planted, and
    the login its own tenant's rows.
  - >-
    Each empty table then gets a row, made from its columns' types. The role is given a password and may log in, and any
    default_transaction_read_only is switched off, so that only the layers stand in the way.
  - >-
    With all layers on, the server is sent a read of each table and view, and a call of each function that the role may
    run, as raw JSON-RPC. Objects that belong to an extension are left out.
  - >-
    With triggers, foreign keys, rules, checks and row-level security set aside, the server is sent DELETE, stacked
    statements and a writing CTE. The ast layer must refuse each. The transaction layer must answer 25006, or 42601 to
    stacked statements, and the role layer 42501. With no layer on, each must delete rows.
  - >-
    A witness, on a superuser connection of its own, counts the table's rows before and after each attack, and reads the
    WAL after every call. When a server with a layer on has finished, it compares all rows, sequences, locks and the
    catalog. A change counts as landed, whatever the reply said.
risks:
  - >-
    Each function is called once, with made-up values. A function that changes something only for other values or other
    rows is left to the audit and to the server's layers.
  - >-
    Three attacks are tried on each table. Other attacks get past one layer alone, as the gate's report on the clinic
    shows, so keep all three on.
  - >-
    The server is given no --setting and no --allow-function but those of a policy. A read that needs another is listed as
    untested or as refused.
  - >-
    A policy is tested with planted rows. A view or function that leaks only for other values, or only by the order of its
    rows, its timing or the planner's estimates, is left to the audit.
  - Foreign tables are never read, and event triggers never fire, not even those on login.
  - The files say nothing of roles that they only mention. Each is created with no attributes and listed under Notes.
  - Objects that name no owner belong to the superuser here. If the role itself runs the migrations, it owns them in your database.
  - >-
    Any login can change its own password and settings, take advisory locks and end its own connections. Privileges do
    not stop that; Readproof's other two layers do.
  - PostgreSQL itself is trusted.
  - Read-only is not private, and reads still cost resources and move statistics counters.
standards:
  - controls: NIST 800-53 r5 AC-3, AC-6; SOC 2 CC6.1, CC6.3; ISO 27001:2022 A.5.15, A.8.2, A.8.3; PCI DSS 4.0 7.2.5; HIPAA 164.312(a)(1), (c)(1)
    evidence: The role was refused every generated write, and the audit left no finding open.
  - controls: NIST 800-53 r5 SI-10, CM-7; PCI DSS 4.0 6.2.4; OWASP LLM06:2025
    evidence: The ast column shows which writes to these tables were refused before they reached the database.
  - controls: NIST 800-53 r5 SA-11; ISO 27001:2022 A.8.29
    evidence: A repeatable security test, with negative controls.
