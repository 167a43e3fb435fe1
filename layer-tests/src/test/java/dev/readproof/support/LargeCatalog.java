package dev.readproof.support;

/** Fills a catalog with objects that a test's queries never name, and keeps it changing. */
public final class LargeCatalog {
  public static final String REPLACE_TEMPORARY_VIEW =
      "CREATE OR REPLACE TEMP VIEW scratch AS SELECT random() AS a";
  public static final String REPLACE_FUNCTION =
      "CREATE OR REPLACE FUNCTION unrelated_1(n int) RETURNS int LANGUAGE sql AS 'SELECT n'";

  /** Each takes a lock until its transaction ends. */
  private static final int VIEWS_IN_A_TRANSACTION = 1_000;

  private LargeCatalog() {}

  /** Adds as many of each, in thousands. */
  public static void addFunctionsAndViews(TestDatabase database, int count) {
    for (int first = 1; first <= count; first += VIEWS_IN_A_TRANSACTION) {
      database.execute(
          """
          DO $$ BEGIN FOR n IN FIRST..LAST LOOP
            EXECUTE format($t$
              CREATE FUNCTION unrelated_%1$s(n int) RETURNS int LANGUAGE sql AS 'SELECT n + %1$s';
              CREATE VIEW unrelated_%1$s AS SELECT unrelated_%1$s(1)$t$, n);
          END LOOP; END $$"""
              .replace("FIRST", Integer.toString(first))
              .replace("LAST", Integer.toString(first + VIEWS_IN_A_TRANSACTION - 1)));
    }
  }
}
