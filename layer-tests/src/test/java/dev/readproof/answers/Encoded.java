package dev.readproof.answers;

import dev.readproof.support.TestDatabase;

/** Databases in encodings other than UTF-8. */
final class Encoded {
  private Encoded() {}

  static TestDatabase database(String encoding) {
    TestDatabase beside = TestDatabase.create("");
    TestDatabase database = new TestDatabase(beside.postgres(), beside.name() + "_encoded");
    beside.execute(
        "CREATE DATABASE %s TEMPLATE template0 LOCALE 'C' ENCODING '%s'"
            .formatted(database.name(), encoding));
    database.createLogin(database.reader());
    database.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC");
    database.execute("REVOKE TEMPORARY ON DATABASE " + database.name() + " FROM PUBLIC");
    return database;
  }
}
