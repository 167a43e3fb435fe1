package dev.readproof.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import dev.readproof.tools.hints.ErrorHints;
import dev.readproof.tools.hints.QueryOutline;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorHintsTest {
  private static final QueryOutline KINDS =
      new QueryOutline(List.of(new QueryOutline.Source(null, "kinds", "k", "k")), List.of());

  private static TestDatabase database;
  private static TestServer server;

  @BeforeAll
  static void serve() {
    database = Awkward.create(TestDatabase.MAJOR);
    server = TestServer.serve(database.readerUrl());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT * FROM tenant                                     | Did you mean public.tenants?
          SELECT '😀' FROM invoices                                | public."Invoices"? The double quotes are needed.
          SELECT * FROM "Sales".tenants                            | Did you mean public.tenants?
          SELECT * FROM zzzzzzzzzz                                 | list_tables
          SELECT * FROM order                                      | As a name, "order" needs double quotes.
          SELECT id, desc FROM "Invoices"                          | As a name, "desc" needs double quotes.
          SELECT desc FROM order, "Invoices" ORDER BY desc DESC    | As a name, "desc" needs double quotes.
          SELECT lable IS JSON FROM (SELECT) s, kinds              | Did you mean label?
          SELECT fee * 2 twice FROM kinds WHERE twice > 1          | repeat its expression.
          SELECT extract(day FROM kinds), zzzzzz FROM keyed        | keyed has a, b, n.
          SELECT dueDate FROM "Invoices"                           | Did you mean "dueDate"? The double quotes are needed.
          SELECT k.lable FROM keyed, public.kinds AS k             | Did you mean label?
          SELECT t.fee FROM (tenants t JOIN kinds k USING (id))    | have it as k.fee.
          SELECT fee * 2 AS fees FROM kinds WHERE fees > 1         | repeat its expression. Or is it the column fee
          SELECT zzzzzz, moving FROM keyed                         | keyed has a, b, n.
          SELECT 1 FROM keyed JOIN moving USING (zzz)              | keyed has a, b, n. moving has n, note.
          SELECT 1 FROM keyed WHERE b = "it's"                     | a string is written 'it''s'.
          SELECT id FROM kinds "K", tenants                        | Write one of "K".id, tenants.id.
          SELECT * FROM kinds WHERE mood IN ('happy')              | The labels of mood are 'sad', 'so-so', 'it''s fine'.
          SELECT * FROM kinds, (SELECT * FROM guarded) g           | guarded lets this login read only same, n.
          TABLE closed                                             | This login may read no column of closed.
          """)
  void addsWhatFixesTheError(String sql, String hint) {
    assertThat(server.select(sql).error().path("hint").asString()).contains(hint);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {"SELECT x.tenants FROM kinds", "SELECT 'mood'::int", "SELECT 1 / 0"})
  void addsNothingThatWouldMislead(String sql) {
    assertThat(server.select(sql).error().has("hint")).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ungültiger Eingabewert für Enum mood: »value«",
        "valeur en entrée invalide pour le enum mood : « x »",
        "列挙型moodの不正な入力構文: \"x\""
      })
  void findsTheEnumInOtherLanguages(String message) {
    Refusal refusal = new Refusal(Layer.DATABASE, "sql-error", message).withSqlstate("22P02");
    assertThat(ErrorHints.improve(refusal, "", sql -> KINDS, ErrorHintsTest::readCatalog).hint())
        .startsWith("The labels of mood");
  }

  @Test
  void keepsTheErrorWhenNoHintCanBeHad() {
    Refusal refusal = new Refusal(Layer.DATABASE, "sql-error", "x").withSqlstate("42703").at(8);
    assertThat(
            ErrorHints.improve(
                refusal,
                "SELECT x FROM kinds",
                sql -> KINDS,
                (sql, params) -> readCatalog("?!", params)))
        .isSameAs(refusal);
    assertThat(
            ErrorHints.improve(refusal, "SELECT 'open", sql -> KINDS, ErrorHintsTest::readCatalog))
        .isSameAs(refusal);
  }

  private static String readCatalog(String sql, List<String> params) {
    try (Connection connection = database.connect(database.reader());
        PreparedStatement statement = connection.prepareStatement(sql.replace("$1", "?"))) {
      statement.setString(1, params.get(0));
      try (ResultSet rows = statement.executeQuery()) {
        rows.next();
        return rows.getString(1);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
