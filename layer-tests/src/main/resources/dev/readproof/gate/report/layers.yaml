title: Readproof's three layers
nextIfPassed: >-
  Nothing needs mending. This run used a sample database, so test your own schema and grants next, with readproof verify
  --schema.
nextIfFailed: >-
  Do not ship this build.
introduction: >-
  Readproof has three layers: ast parses the SQL and lets only one read through, transaction runs it read-only and rolls
  it back, and role serves only a login that can do no more than SELECT. An attack has landed if it changed the database
  or revealed a hidden value. A separate connection, the witness, measures the changes.
scope:
  - >-
    Three layers, all on by default. The ast layer parses the SQL and lets one read through. The transaction layer runs
    it alone, READ ONLY, and rolls it back. The role layer serves only a login that can do no more than SELECT.
  - The packaged server, started as a process with each combination of its layers, on a disposable PostgreSQL that holds the clinic fixture.
  - Not your database, your grants or your network. For those, run the audit and the gate on your own schema.
method:
  - Each case goes to the server as raw JSON-RPC. The gate never asks the server's own guard what is safe.
  - >-
    After each case a witness, on a superuser connection of its own, compares rows, sequences, the catalog, roles and
    their settings, large objects, held locks, replication slots, statistics resets, notifications, files at the top of
    the data directory and a bystander's connection, and reads the WAL for commits and messages. A change counts as
    landed, whatever the reply said.
  - With no change, an attack counts as stopped. It was refused if an error came back, and harmless if none did.
  - >-
    Some attacks have no way in even with no layer on, such as SQL in a bound value. For those the column "none" counts
    a control statement as landed: the SQL that a careless server would have run. That they are stopped is to the credit
    of no layer. Negative controls gives their number.
  - Cases on privacy and on state left in a connection are judged by whether a planted value comes back. That is a known test value which the caller must not see.
  - Each case declares what every layer does with it. A cell that differs fails the gate, even if another layer would have held.
risks:
  - The cases are finite. They show that these attacks were stopped, not that no other exists.
  - PostgreSQL, its extensions, the JDBC driver and the Java runtime are trusted. A flaw in one of them can defeat a layer.
  - >-
    The AST layer cannot read a function in C or another opaque language. It goes by the review of the function's
    extension. Without a review it keeps callers from passing it SQL, and closes the connection afterwards, but
    otherwise believes a function that is declared STABLE or IMMUTABLE. It also trusts a function that --allow-function
    names. If such a function writes a WAL message, sends a signal or changes the tenant, neither of the other layers
    stops it. The audit names the unreviewed functions. Revoke EXECUTE on any that you doubt.
  - >-
    The AST layer does not see code that an owner hid in an index, a constraint or a type, a built-in that a superuser redefined,
    or a function replaced between the check and the query. Keep CREATE from roles that you do not trust.
  - >-
    Only the AST layer stops WAL messages, advisory locks, a change of tenant and signals to the login's own connections. To close them in
    the database too, revoke EXECUTE from PUBLIC on the functions that the audit lists under stock-function. Leave
    pg_advisory_unlock_all, which the server itself calls.
  - Reading a foreign table acts on its far side, which no layer sees. Grant SELECT on none that you do not trust.
  - A grant made after the last role check goes unnoticed for up to a minute. The other two layers stand meanwhile.
  - Read-only is not private. All that the login may read can reach the client, and text in rows can steer a model.
  - Reads still cost CPU, memory and I/O, hold shared locks while they run, and move statistics counters. The limits bound each call, not their sum.
  - >-
    The witness does not see dead rows, WAL or transaction ids used up by a rolled-back write, the server's log, files
    elsewhere on the host, network traffic, or the cancelling of another connection's query.
standards:
  - controls: NIST 800-53 r5 AC-3, AC-6; SOC 2 CC6.1, CC6.3; ISO 27001:2022 A.5.15, A.8.2, A.8.3; PCI DSS 4.0 7.2.5; HIPAA 164.312(a)(1)
    evidence: The role column shows what a least-privilege login is refused.
  - controls: NIST 800-53 r5 SI-10, CM-7; PCI DSS 4.0 6.2.4; OWASP LLM06:2025
    evidence: The ast column shows what is refused before it reaches the database.
  - controls: HIPAA 164.312(c)(1)
    evidence: With all layers on, the witness saw no change.
  - controls: NIST 800-53 r5 SA-11; ISO 27001:2022 A.8.29
    evidence: A repeatable security test, with negative controls.
