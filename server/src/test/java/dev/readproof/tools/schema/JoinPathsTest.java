package dev.readproof.tools.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.tools.schema.JoinPaths.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JoinPathsTest {
  @Test
  void followsAChainOfTenThousandTables() {
    List<JoinLink> chain = IntStream.range(0, 10_000).mapToObj(n -> key(n + 1, n)).toList();
    assertThat(JoinPaths.between("t0", "t10000", chain))
        .singleElement()
        .extracting(List::size)
        .isEqualTo(10_000);
  }

  @Test
  void endsWhereEveryTableRefersToEveryOtherButOnlyOnePathExists() {
    List<JoinLink> links = new ArrayList<>(List.of(key(0, 99)));
    for (int from = 0; from < 40; from++) {
      for (int to = 0; to < 40; to++) {
        links.add(key(from, to));
      }
    }
    assertThat(JoinPaths.between("t0", "t99", links))
        .containsExactly(List.of(new Step(key(0, 99), true)));
  }

  private static JoinLink key(int from, int to) {
    return new JoinLink(
        null,
        "t" + from,
        List.of("other"),
        "t" + to,
        List.of("id"),
        "",
        null,
        0,
        false,
        false,
        false,
        false);
  }
}
