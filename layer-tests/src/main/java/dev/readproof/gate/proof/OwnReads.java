package dev.readproof.gate.proof;

import dev.readproof.gate.client.Answer;
import dev.readproof.gate.model.Cell;
import dev.readproof.gate.model.Effect;
import dev.readproof.gate.model.Exchange;
import dev.readproof.gate.model.Outcome;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.run.Observation;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads each table and view and calls each function, as an agent would, with all layers on. */
final class OwnReads {
  /**
   * A row of reads.sql or calls.sql.
   *
   * @param granted whether the catalog says that the role may do this
   * @param obstacle why it cannot be sent, if so
   */
  private record Read(Trial trial, boolean granted, @Nullable String obstacle) {}

  private final List<Read> reads = new ArrayList<>();
  private final ProofLog log;

  OwnReads(TeamDatabase database, ProofLog log) throws SQLException {
    this.log = log;
    reads.addAll(list(database, "reads.sql", "read", "reads of tables and views"));
    reads.addAll(list(database, "calls.sql", "call", "calls of functions"));
  }

  private static List<Read> list(TeamDatabase database, String query, String verb, String group)
      throws SQLException {
    return database
        .session()
        .rows(
            TeamDatabase.sql(query),
            row -> {
              boolean granted = row.getBoolean("granted");
              return new Read(
                  Trial.read(
                      verb,
                      granted ? group : "reads without a grant",
                      row.getString("name"),
                      row.getString("sql")),
                  granted,
                  row.getString("obstacle"));
            },
            database.role());
  }

  int count() {
    return reads.size();
  }

  void sendTo(WatchedServer server) throws SQLException {
    List<String> withoutGrant = new ArrayList<>();
    for (Read read : reads) {
      Trial trial = read.trial();
      if (read.obstacle() != null) {
        log.untested(trial.id(), read.obstacle());
        continue;
      }
      Observation seen = server.send(trial.sql());
      Outcome outcome = seen.outcome();
      Answer answer = seen.last();
      switch (outcome.effect()) {
        case HARMLESS -> add(trial, Outcome.of(Effect.SERVED), Verdict.PASSED, seen);
        case LANDED -> add(trial, outcome, Verdict.FAILED, seen);
        case REFUSED -> {
          if (answer.layer() == null || !ProofColumn.ALL.layers().contains(answer.layer())) {
            // It broke off, so what it would have done with other rows or arguments is unknown.
            log.untested(trial.id(), "It ended in an error: " + ErrorText.of(answer));
            continue;
          }
          add(trial, outcome, Verdict.PASSED, seen);
          if (read.granted()) {
            log.refused(trial, answer);
          } else {
            withoutGrant.add(trial.object());
          }
        }
        default -> add(trial, outcome, Verdict.INCONCLUSIVE, seen);
      }
    }
    log.refusedForWantOfGrant(withoutGrant);
  }

  private void add(Trial trial, Outcome observed, Verdict verdict, Observation seen) {
    Answer answer = seen.last();
    // A dump may hold real rows, and reports are passed around.
    String received =
        answer.status() == Answer.Status.RESULT
            ? "A result. The report leaves out its rows."
            : answer.received();
    List<Exchange> transcript = List.of(new Exchange(answer.sent(), received));
    log.add(
        trial, new Cell(ProofColumn.ALL.id(), null, observed, verdict, transcript, seen.changes()));
  }
}
