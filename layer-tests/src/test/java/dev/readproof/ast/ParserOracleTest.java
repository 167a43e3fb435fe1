package dev.readproof.ast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.ast.PostgresParser.Tree;
import dev.readproof.error.Refusal;
import dev.readproof.layers.ast.functions.SeenNames;
import dev.readproof.layers.ast.syntax.Read;
import dev.readproof.sql.Lexer;
import dev.readproof.sql.Token;
import dev.readproof.support.TestDatabase;
import dev.readproof.text.Resources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.sessions.JqwikSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every call, relation, write and lock that PostgreSQL's own parser finds is one that we saw. */
@Tag("external")
class ParserOracleTest {
  @TempDir Path scratch;
  private int reads;
  private int readsByLevel;
  private int refusals;

  @ParameterizedTest
  @ValueSource(strings = {"applications", "model-written", "administration", "regression"})
  void inRealQueriesAndWithAnEffectPutIn(String corpus) throws Exception {
    List<String> queries = Corpus.queries(corpus);
    List<String> texts = new ArrayList<>(queries);
    Random random = new Random(1);
    for (String sql : queries) {
      texts.add(forcedToLevels(sql));
      texts.add(withEffect(sql, random));
    }
    assertThat(misses(texts)).isEmpty();
    assertThat(reads - readsByLevel).isGreaterThan(queries.size() * 3 / 4);
    assertThat(readsByLevel).isGreaterThan(queries.size() * 3 / 4);
    assertThat(refusals).isGreaterThan(queries.size() / 4);
  }

  @Test
  void inGeneratedQueries() throws Exception {
    List<String> texts = new ArrayList<>();
    JqwikSession.run(
        "1",
        () ->
            Arbitraries.oneOf(
                    Queries.around(Queries.EFFECTS),
                    Queries.around(Queries.HARMLESS),
                    Queries.around(Queries.WRITES),
                    Queries.scrambled())
                .sampleStream()
                .limit(6000)
                .forEach(texts::add));
    assertThat(misses(texts)).isEmpty();
    assertThat(List.of(reads - readsByLevel, readsByLevel, refusals)).allMatch(n -> n > 300);
  }

  /** Where a keyword may be a name, two parsers are most likely to disagree. */
  @Test
  void withEveryKeywordInThePlaceOfAName() throws Exception {
    String[] keywords;
    try (Guarded guarded = new Guarded(TestDatabase.create(""))) {
      String sql = "SELECT string_agg(word, ' ') FROM pg_get_keywords()";
      keywords = guarded.unguarded(sql).rows().get(0).text(0).split(" ", -1);
    }
    List<String> texts =
        Resources.read(ParserOracleTest.class, "keyword-places.sql")
            .lines()
            .flatMap(place -> Stream.of(keywords).map(keyword -> place.replace("@", keyword)))
            .toList();
    assertThat(misses(texts)).isEmpty();
    assertThat(List.of(reads - readsByLevel, readsByLevel, refusals)).allMatch(n -> n > 300);
  }

  /** JSqlParser has no IS JSON, so this takes a query down the other path. */
  private static String forcedToLevels(String sql) {
    List<Token> tokens = Lexer.tokens(sql).stream().filter(token -> !token.is(";")).toList();
    return "SELECT 1 IS JSON, (" + sql.substring(0, tokens.get(tokens.size() - 1).end()) + ")";
  }

  /** Puts a lock, INTO or a writing CTE at one of the places where it might be valid. */
  private static String withEffect(String sql, Random random) {
    List<String> choices = new ArrayList<>(List.of(sql + "\nFOR SHARE"));
    for (Token token : Lexer.tokens(sql)) {
      String effect =
          switch (token.syntax()) {
            case ")", "limit" -> " FOR UPDATE ";
            case "from" -> " INTO u ";
            case "select" -> " WITH d AS (DELETE FROM t) ";
            default -> "";
          };
      if (!effect.isEmpty()) {
        choices.add(sql.substring(0, token.start()) + effect + sql.substring(token.start()));
      }
    }
    return choices.get(random.nextInt(choices.size()));
  }

  private List<String> misses(List<String> texts) throws Exception {
    List<Tree> trees = PostgresParser.parse(texts, scratch);
    List<String> misses = new ArrayList<>();
    for (int i = 0; i < texts.size(); i++) {
      List<?> missed = trees.get(i).valid() ? missed(texts.get(i), trees.get(i)) : List.of();
      if (!missed.isEmpty()) {
        misses.add(missed + " in " + texts.get(i) + "\n");
      }
    }
    return misses;
  }

  private List<?> missed(String sql, Tree tree) {
    Read read;
    try {
      read = Read.of(sql);
    } catch (Refusal refusal) {
      refusals++;
      return tree.rules().contains(refusal.rule()) ? List.of() : List.of(refusal.getMessage());
    }
    reads++;
    readsByLevel += read.isJudgedWhole() ? 0 : 1;
    SeenNames seen = new SeenNames(read);
    return Stream.of(
            tree.rules().stream(),
            tree.calls().stream()
                .filter(it -> !seen.hasCall(it.schema(), it.name(), it.arguments())),
            tree.relations().stream().filter(it -> !seen.hasRelation(it.schema(), it.name())),
            tree.functionAliases().stream().filter(it -> !read.names().mayCallOnScalar(it, "?")))
        .flatMap(missed -> missed)
        .toList();
  }
}
