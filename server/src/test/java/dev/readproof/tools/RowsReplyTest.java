package dev.readproof.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.postgres.Limits;
import dev.readproof.postgres.Row;
import dev.readproof.postgres.Rows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class RowsReplyTest {
  private static final int TEXT = 25;
  private static final Limits LIMITS = new Limits(100, 4_000, Duration.ofSeconds(1));

  private static List<Row> hear(RowsReply.HeadStart listener, List<String> values) {
    List<Row> rows = new ArrayList<>();
    for (String value : values) {
      rows.add(Row.of(Arrays.asList(null, value.getBytes(UTF_8))));
      listener.grew(rows, List.of(TEXT, TEXT));
    }
    return rows;
  }

  private static Rows result(List<Row> rows) {
    List<Rows.Column> columns =
        List.of(new Rows.Column("a", TEXT, "text"), new Rows.Column("b", TEXT, "text"));
    return new Rows(columns, rows, false, List.of(), List.of(), List.of());
  }

  @Test
  void showsNoRowOfAnEarlierRun() {
    RowsReply.HeadStart headStart = new RowsReply.HeadStart(LIMITS);
    hear(headStart, List.of("given up"));
    assertThat(headStart.reply(result(List.of()), shown -> "", List.of()).json())
        .endsWith("\"rows\":[],\"truncated\":false}");

    hear(headStart, List.of("given up", "too"));
    Rows last = result(hear(headStart, List.of("kept")));
    assertThat(headStart.reply(last, shown -> "", List.of()).json())
        .endsWith("\"rows\":[[null,\"kept\"]],\"truncated\":false}");
  }

  @Property(tries = 200, seed = "1")
  void isTheSameWithAHeadStartAndKeepsToTheLimit(
      @ForAll @Size(max = 30) List<@StringLength(max = 400) String> values) {
    RowsReply.HeadStart headStart = new RowsReply.HeadStart(LIMITS);
    Rows rows = result(hear(headStart, values));
    Reply reply = headStart.reply(rows, shown -> "Go on.", List.of());

    assertThat(reply).isEqualTo(RowsReply.of(rows, LIMITS, shown -> "Go on."));
    assertThat(reply.json().getBytes(UTF_8)).hasSizeLessThanOrEqualTo(LIMITS.maxBytes());
  }
}
