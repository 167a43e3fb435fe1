package dev.readproof.gate.report;

import dev.readproof.text.Printable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lines and tables for a terminal. Whatever a server or a schema supplied is made printable. */
record TerminalText(PrintWriter out) {
  private static final int LONGEST_LINE = 400;

  /** One line, which is cut if it is very long. */
  void line(String text) {
    String line = text.replace('\n', ' ');
    print(line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line);
  }

  /** Uncut. Later lines are indented too, so that none can pass for the gate's own. */
  void whole(String lead, String text) {
    print(lead + text.replace("\n", "\n" + " ".repeat(Math.max(2, lead.length()))));
  }

  void grid(@Nullable Grid grid) {
    if (grid == null) {
      return;
    }
    List<List<String>> lines = new ArrayList<>();
    lines.add(grid.headings().stream().map(Grid.Entry::text).toList());
    for (Grid.Row row : grid.rows()) {
      lines.add(cells(row.name().text(), row, TerminalText::withoutMark));
      if (row.entries().stream().anyMatch(entry -> entry.below() != null)) {
        lines.add(cells("", row, entry -> Objects.requireNonNullElse(entry.below(), "")));
      }
    }
    StringJoiner format = new StringJoiner("  ");
    for (int index = 0; index < lines.get(0).size(); index++) {
      int at = index;
      format.add(
          "%-" + lines.stream().mapToInt(line -> line.get(at).length()).max().orElseThrow() + "s");
    }
    line("");
    line(grid.caption() + ":");
    lines.forEach(cells -> line(format.toString().formatted(cells.toArray()).stripTrailing()));
  }

  private static List<String> cells(String first, Grid.Row row, Function<Grid.Entry, String> text) {
    return Stream.concat(Stream.of(first), row.entries().stream().map(text))
        .map(cell -> cell.replace("→", "->"))
        .toList();
  }

  /** A build log is often ASCII, where a mark would turn into the question mark of another. */
  private static String withoutMark(Grid.Entry entry) {
    Tone tone = entry.tone();
    if (tone == null) {
      return entry.text();
    }
    String text = entry.text().substring(tone.mark().length()).strip();
    return switch (tone) {
      case FAILED -> text + " (!)";
      case GAP -> text + " (as declared)";
      case ABSENT -> text.isEmpty() ? "-" : text;
      default -> text;
    };
  }

  private void print(String text) {
    out.println(Printable.text(text));
  }
}
