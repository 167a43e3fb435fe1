package dev.readproof.schema;

import static dev.readproof.schema.Awkward.DATABASE;
import static dev.readproof.schema.Awkward.SERVER;
import static dev.readproof.schema.Awkward.json;
import static dev.readproof.schema.Awkward.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.sql.SqlText;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class AllowedValuesTest {
  /** Values to try, besides those listed: a list must hold each that PostgreSQL takes. */
  private static final List<String> OTHERS =
      List.of(
          "a", "b", "c", "A", "abcd", "S", "M", "L", "red", "blue", "0", "1", "2", "3", "-1", "1.2",
          "1.5");

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      textBlock =
          """
      text CHECK (v IN ('a', 'b'))                               ; [`a`,`b`]
      varchar(30) CHECK (v IN ('a', 'it''s, (odd) OR so'))       ; [`a`,`it's, (odd) OR so`]
      varchar CHECK (v::text = ANY (ARRAY['a'::varchar::text]))  ; [`a`]
      text CHECK (v = ANY ('{a,"b c"}'))                         ; [`a`,`b c`]
      varchar(3) CHECK (v IN ('a', 'abcd'))                      ; [`a`]
      char(1) CHECK (v IN ('a', 'b'))                            ; [`a`,`b`]
      text CHECK (v = 'a' OR v = 'b' OR v IS NULL)               ; [`a`,`b`]
      text CHECK (v IN ('a', 'b')) CHECK (v IN ('b', 'c'))       ; [`b`]
      text CHECK (v IS NOT NULL AND v IN ('a', 'b') AND n > 0)   ; [`a`,`b`]
      text CHECK (v IN ('a', 'b')) CHECK (v <> 'a' OR n > 0)     ; [`a`,`b`]
      int CHECK (v IN (1, 2, -1))                                ; [1,2,-1]
      smallint CHECK (v IN (1, 99999))                           ; [1]
      bigint CHECK (v IN (1, 9007199254740993))                  ; [1,`9007199254740993`]
      numeric CHECK (v IN (1.0, 1.5)) CHECK (v IN (1, 1.50, 2))  ; [1,`1.5`]
      size                                                       ; [`S`,`M`,`L`]
      size CHECK (v IN ('L', 'S'))                               ; [`S`,`L`]
      colour CHECK (v IN ('blue', 'a'))                          ; [`blue`]
      warm_colour                                                ; [`red`]
      """)
  void listsExactlyWhatPostgresTakes(String column, String expected) throws SQLException {
    JsonNode values = constraints(column).at("/columns/0/values");
    assertThat(values).isEqualTo(json(expected));
    List<String> listed = texts(values);
    try (Connection connection = DATABASE.connect(DisposablePostgres.SUPERUSER);
        Statement statement = connection.createStatement()) {
      for (String value : Stream.concat(listed.stream(), OTHERS.stream()).toList()) {
        assertThat(takes(statement, value)).as(value).isEqualTo(listed.contains(value));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "text CHECK (v NOT IN ('a', 'b'))",
        "text CHECK (NOT (v IN ('a', 'b')))",
        "text CHECK (v IN ('a', NULL))",
        "text CHECK (lower(v) IN ('a', 'b'))",
        "text CHECK (v::varchar(1) IN ('a', 'b'))",
        "text CHECK (v::\"char\" IN ('a', 'b'))",
        "text CHECK (v IN ('a', 'b') OR n > 0)",
        "text CHECK (v = 'a' AND n > 0 OR v = 'b')",
        "text CHECK (v IN ('a', 'b') OR v LIKE 'c%')",
        "text CHECK (v IN ('a', 'b') AND v <> 'a')",
        "text CHECK (v IN ('a', 'b')) CHECK (v > 'a')",
        "text CHECK (v IN ('a', 'b' || 'c'))",
        "text CHECK (v = ALL (ARRAY['a', 'b']))",
        "text CHECK (v = ANY ('{a,NULL}'))",
        "text CHECK ((v = 'a') = false)",
        "text CHECK (CASE WHEN n > 0 AND v = 'a' AND n < 9 THEN false ELSE true END)",
        "text CHECK (v = CURRENT_USER)",
        "text CHECK (v IN ('a', 'bb')), length int CHECK (length(v) < 2 AND length > 0)",
        "int CHECK (v BETWEEN 1 AND 3)",
        "int CHECK (v IN (1, 1.5))",
        "int CHECK (v = 1.5::int)",
        "numeric CHECK (v::int IN (1, 2))",
        "size CHECK (v <> 'S')",
        "text); ALTER TABLE probe ADD CHECK (v IN ('a', 'b')) NOT VALID; SELECT (1"
      })
  void givesTheExpressionWhereAListCouldBeWrong(String column) {
    JsonNode reply = constraints(column);
    assertThat(reply.at("/columns/0").has("values")).as(reply.toString()).isFalse();
    assertThat(texts(reply.get("constraints")))
        .isNotEmpty()
        .allMatch(text -> text.contains("CHECK"));
  }

  @Test
  void givesTheRulesOfOneColumn() {
    assertThat(
            SERVER
                .call("schema_constraints", "table", "shop", "column", "email")
                .json()
                .get("constraints")
                .toString())
        .contains("UNIQUE INDEX shop_email")
        .doesNotContain("shop_name_key", "price");
    assertThat(
            SERVER
                .call("schema_constraints", "table", "shop", "column", "region_code")
                .json()
                .get("foreign_keys")
                .toString())
        .contains("public.region");
    assertThat(
            SERVER
                .call("schema_constraints", "table", "shop", "column", "paint")
                .json()
                .at("/columns/0/not_null")
                .asBoolean())
        .isTrue();
  }

  @AfterAll
  static void dropProbe() {
    DATABASE.execute("DROP TABLE IF EXISTS probe");
  }

  private static JsonNode constraints(String column) {
    DATABASE.execute(
        "DROP TABLE IF EXISTS probe; CREATE TABLE probe (n int DEFAULT 1, v " + column + ")");
    return SERVER.call("schema_constraints", "table", "probe", "column", "v").json();
  }

  private static boolean takes(Statement statement, String value) {
    try {
      statement.execute("INSERT INTO probe (v) VALUES (" + SqlText.literal(value) + ")");
      return true;
    } catch (SQLException refused) {
      assertThat(refused.getSQLState()).matches("22...|23514");
      return false;
    }
  }
}
