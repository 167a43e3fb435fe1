package dev.readproof.gate.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run on a team's schema took in, and what it did not.
 *
 * @param filesRun each file or command, in the order that it ran
 * @param leftOut the files, or parts of them, that did not run
 * @param untested the objects on which the layers could not be tested
 * @param sampling one sentence for each place where some objects stood for the rest
 * @param experiment what was planted and read, if there was a policy
 */
public record Coverage(
    List<String> filesRun,
    List<Omission> leftOut,
    List<Omission> untested,
    List<String> sampling,
    @Nullable Experiment experiment) {
  static final Coverage NONE = new Coverage(List.of(), List.of(), List.of(), List.of(), null);

  public Coverage {
    filesRun = List.copyOf(filesRun);
    leftOut = List.copyOf(leftOut);
    untested = List.copyOf(untested);
    sampling = List.copyOf(sampling);
  }
}
