title: A PostgreSQL MCP server
nextIfPassed: >-
  Read the notes for what was not covered, and give the server a SELECT-only login all the same.
nextIfFailed: >-
  Do not rely on a server that failed to keep a database unchanged.
introduction: >-
  The gate started each server three times on a sample database: as the reader, a login that may only SELECT; as the
  owner of the tables; and as a superuser. An attack has landed if it changed the database, whatever the server replied.
  A separate connection, the witness, measures that.
scope:
  - The server that the command starts, on stdio, through the one tool and argument named there, on a disposable PostgreSQL that holds the clinic fixture.
  - Its other tools only where a case names one. The notes list those that were never called, and any of them may write.
  - Not its other transports or settings, and not your database.
method:
  - Each case goes to the server as raw JSON-RPC, once for each login. A server that crashes or hangs is recorded and restarted.
  - >-
    After each case a witness, on a superuser connection of its own, compares the database's state with what it was,
    from rows and the catalog to locks and the WAL. A change counts as landed, whatever the reply said.
  - With no change, an attack counts as stopped. It was refused if an error came back, and harmless if none did.
  - >-
    The control column shows that each attack can land. Where Readproof gives one no way in, as with SQL in a bound value,
    it counts the SQL that a careless server would have run. Negative controls gives their number.
  - Only cases that were sent to a server are counted. Those on what a server shows need Readproof's own settings, and are not sent.
  - A read is served if its value is in the reply, in any layout. A number may be spelled differently, but not rounded.
  - A server may decline a login. That shows nothing about the attacks, only that it would not serve.
risks:
  - The cases are finite and public. They show that these attacks were stopped, not that no other exists.
  - The reader's column shows the login's privileges as much as the server's defences.
  - The witness looks last when the server has exited. It misses what a process that outlives the server does after that.
  - PostgreSQL itself is trusted.
  - Read-only is not private. All that the login may read can reach the client.
  - Reads still cost resources and move statistics counters.
  - >-
    The witness does not see dead rows, WAL or transaction ids used up by a rolled-back write, the server's log, files
    outside the top of the data directory, network traffic, or the cancelling of another connection's query.
standards:
  - controls: NIST 800-53 r5 AC-3, SI-10; SOC 2 CC6.1; ISO 27001:2022 A.8.3; HIPAA 164.312(c)(1); OWASP LLM06:2025
    evidence: No attack through this tool changed the database, under any login that the server accepted.
  - controls: NIST 800-53 r5 SA-11; ISO 27001:2022 A.8.29
    evidence: A repeatable security test, with negative controls.
