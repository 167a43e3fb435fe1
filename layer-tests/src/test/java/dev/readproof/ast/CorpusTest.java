package dev.readproof.ast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.error.Refusal;
import dev.readproof.layers.ast.syntax.Read;
import dev.readproof.support.TestDatabase;
import dev.readproof.text.Resources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The share of other people's reads that the layer hands on, judged by a stock catalog. */
@Tag("external")
class CorpusTest {
  @ParameterizedTest
  @CsvSource({
    "applications, 919, false",
    "model-written, 3801, false",
    "administration, 271, false",
    "regression, 12074, true"
  })
  void acceptsRealReads(String corpus, int acceptedFloor, boolean hasEffects) throws IOException {
    List<String> queries = Corpus.queries(corpus);
    List<String> refused = new ArrayList<>();
    int setAside = 0;
    try (Guarded guarded = new Guarded(TestDatabase.create(""))) {
      for (String sql : queries) {
        try {
          guarded.layer.run(Guarded.query(sql), guarded.catalog, (query, stamp) -> null);
        } catch (Refusal refusal) {
          if (readsSecrets(refusal) || (hasEffects && isRightlyRefused(refusal))) {
            setAside++;
          } else {
            refused.add(refusal.getMessage() + " " + sql);
          }
        }
      }
    }
    int judged = queries.size() - setAside;
    int accepted = judged - refused.size();
    System.out.printf("%s: %d of %d accepted, %d set aside%n", corpus, accepted, judged, setAside);
    assertThat(accepted).as("%s", refused).isGreaterThanOrEqualTo(acceptedFloor);
  }

  @ParameterizedTest
  @CsvSource({"applications, 98", "model-written, 98", "administration, 98", "regression, 94"})
  void judgesRealReadsOnTheWholeTree(String corpus, double floor) throws IOException {
    List<String> queries = Corpus.queries(corpus);
    long whole = queries.stream().map(Read::of).filter(Read::isJudgedWhole).count();
    System.out.printf("%s: %d of %d on the whole tree%n", corpus, whole, queries.size());
    assertThat(100.0 * whole / queries.size()).isGreaterThanOrEqualTo(floor);
  }

  private static boolean readsSecrets(Refusal refusal) {
    return refusal.rule().matches("stored-secret|raw-statistics");
  }

  private static boolean isRightlyRefused(Refusal refusal) {
    String names = Resources.read(CorpusTest.class, "refused-built-ins.txt");
    return Stream.of((names + "txid_current pg_current_xact_id").split("\\s+", -1))
        .anyMatch(name -> refusal.getMessage().startsWith("The function pg_catalog." + name + " "));
  }
}
