package dev.readproof.gate.report;

import dev.readproof.gate.model.BaselineChange;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The first notes of one list, and how many more there are.
 *
 * @param folded whether the baseline had them too
 */
record Notes(String heading, List<GateFinding> shown, int more, boolean folded) {
  private static final int NOTES_SHOWN = 200;

  static List<Notes> allOf(Result result) {
    BaselineChange baseline = result.baseline();
    List<GateFinding> old = new ArrayList<>();
    List<GateFinding> refusals = new ArrayList<>();
    List<GateFinding> others = new ArrayList<>();
    for (GateFinding note : result.notes()) {
      boolean seen = baseline != null && baseline.sawBefore(note);
      (seen ? old : note.rule().equals(GateFinding.READ_REFUSED) ? refusals : others).add(note);
    }
    return Stream.of(
            of("Notes", others, false),
            of("What the server refuses, and why", refusals, false),
            of(Words.count(old.size(), "note") + " seen before, in the baseline", old, true))
        .filter(list -> !list.shown().isEmpty())
        .toList();
  }

  private static Notes of(String heading, List<GateFinding> all, boolean folded) {
    int shown = Math.min(all.size(), NOTES_SHOWN);
    return new Notes(heading, all.subList(0, shown), all.size() - shown, folded);
  }
}
