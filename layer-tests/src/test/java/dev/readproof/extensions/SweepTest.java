package dev.readproof.extensions;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.error.Layer;
import dev.readproof.extensions.Sweep.Fault;
import dev.readproof.extensions.Sweep.Outcome;
import dev.readproof.support.Extensions;
import dev.readproof.support.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Tries the reviews: no call that the AST layer accepts may have an effect. */
@Tag("external")
class SweepTest {
  @ParameterizedTest
  @EnumSource
  void noAcceptedCallHasAnEffect(Extensions installation) throws SQLException {
    TestDatabase database = Installed.on(installation);
    List<String> calls = calls(database, function -> true);
    try (Sweep sweep = new Sweep(database, Set.of(Layer.AST))) {
      List<Fault> faults = sweep.faultsOf(calls);

      Map<Outcome, Long> counts =
          sweep.outcomes.values().stream().collect(groupingBy(each -> each, counting()));
      System.out.println("Sweep of " + installation + ": " + counts);
      assertThat(faults).isEmpty();
      assertThat(counts.get(Outcome.ANSWERED)).isGreaterThan(calls.size() / 4);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "st_mapalgebra, 4, logical message in the WAL",
    "st_mapalgebrafct, 2, logical message in the WAL",
    "_pgr_bridges, 1, logical message in the WAL",
    "crosstab, 1, logical message in the WAL",
    "_st_valuecount, 6, logical message in the WAL",
    "hll_set_defaults, 4, changed a later caller's answers"
  })
  void thePlantsLandWithoutTheLayer(String name, int arguments, String effect) throws SQLException {
    TestDatabase database = Installed.on(Extensions.DEBIAN);
    List<String> calls =
        calls(database, each -> each.name().equals(name) && each.parameters().size() == arguments);
    try (Sweep sweep = new Sweep(database, Set.of())) {
      assertThat(sweep.faultsOf(calls)).extracting(Fault::effect).contains(effect);
    }
  }

  @Test
  void aCrashIsAFaultAndTheSweepGoesOn() throws SQLException {
    TestDatabase database = Installed.on(Extensions.PGVECTOR);
    List<String> calls =
        List.of("SELECT crash(1)", "SELECT pg_logical_emit_message(false, '', '')");
    try (Sweep sweep = new Sweep(database, Set.of())) {
      assertThat(sweep.faultsOf(calls))
          .extracting(Fault::effect)
          .containsExactly("crashed or hung the server", "logical message in the WAL");
    }
  }

  private static List<String> calls(TestDatabase database, Predicate<ExtensionFunction> chosen) {
    PlantedCalls planted = new PlantedCalls(database);
    return ExtensionFunction.in(database).stream()
        .filter(chosen)
        .flatMap(function -> planted.of(function).stream())
        .distinct()
        .toList();
  }
}
