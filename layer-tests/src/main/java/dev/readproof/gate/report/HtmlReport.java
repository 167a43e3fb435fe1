package dev.readproof.gate.report;

import com.samskivert.mustache.Escapers;
import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Cell;
import dev.readproof.gate.model.Effect;
import dev.readproof.gate.model.Exchange;
import dev.readproof.gate.model.MatrixColumn;
import dev.readproof.gate.model.Outcome;
import dev.readproof.text.Printable;
import dev.readproof.text.Resources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** report.html: one file, with no script, whose matrix opens down to each cell's transcript. */
final class HtmlReport {
  private static final int CASES_SHOWN = 200;
  private static final int STEPS_SHOWN = 20;
  private static final int CHARACTERS_SHOWN = 6_000;

  record Section(int number, Matrix.Group group, List<Row> rows, int more) {}

  record Row(CaseResult subject, List<Square> squares) {}

  /** One cell, or the lack of one. */
  record Square(int number, Tally.Tone tone, @Nullable Cell cell) {
    String label() {
      if (cell == null) {
        return "";
      }
      Outcome seen = cell.observed();
      boolean sqlstate = seen.code() != null && seen.code().matches("[0-9A-Z]{5}");
      String answer = sqlstate ? seen.code() : seen.layer();
      return seen.effect() == Effect.REFUSED && answer != null ? answer : seen.effect().id();
    }

    List<Exchange> steps() {
      return cell == null ? List.of() : cell.transcript().stream().limit(STEPS_SHOWN).toList();
    }

    int moreSteps() {
      return cell == null ? 0 : cell.transcript().size() - steps().size();
    }
  }

  private final ReportView page;
  private int lastNumber;

  private HtmlReport(ReportView page) {
    this.page = page;
  }

  static String of(ReportView page) {
    List<Section> sections =
        page.matrix().groups().stream().map(new HtmlReport(page)::section).toList();
    List<Tally.Tone> tones =
        sections.stream()
            .flatMap(section -> section.group().tallies().stream())
            .map(Tally::tone)
            .distinct()
            .sorted()
            .toList();
    String style = Resources.read(HtmlReport.class, "report.css");
    return page.render(
        "report.html.mustache",
        HtmlReport::escape,
        Map.of("sections", sections, "tones", tones, "style", style));
  }

  private Section section(Matrix.Group group) {
    List<Row> rows =
        group.cases().stream()
            .sorted(Comparator.comparing(CaseResult::verdict).reversed())
            .limit(CASES_SHOWN)
            .map(this::row)
            .toList();
    return new Section(++lastNumber, group, rows, group.cases().size() - rows.size());
  }

  private Row row(CaseResult subject) {
    List<Square> squares = new ArrayList<>();
    for (MatrixColumn column : page.matrix().columns()) {
      List<Cell> cells = Matrix.cells(List.of(subject), column);
      Tally.Tone tone = Tally.of(subject.kind(), column, cells).tone();
      squares.add(new Square(++lastNumber, tone, cells.isEmpty() ? null : cells.get(0)));
    }
    return new Row(subject, squares);
  }

  private static String escape(String text) {
    String shown =
        text.length() <= CHARACTERS_SHOWN
            ? text
            : text.substring(0, CHARACTERS_SHOWN) + "… (the rest is in report.json)";
    return Escapers.HTML.escape(Printable.text(shown));
  }
}
