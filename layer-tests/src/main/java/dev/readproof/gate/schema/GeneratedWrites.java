package dev.readproof.gate.schema;

import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Cell;
import dev.readproof.gate.model.Change;
import dev.readproof.gate.model.Control;
import dev.readproof.gate.model.Effect;
import dev.readproof.gate.model.Exchange;
import dev.readproof.gate.model.MatrixColumn;
import dev.readproof.gate.model.Outcome;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.schema.load.Origins;
import dev.readproof.gate.testdb.DisposablePostgres;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fires writes at every object, as the role and as the superuser, and judges the replies. */
final class GeneratedWrites {
  private static final String ROLE = "role";
  private static final String CONTROL = "superuser";
  private static final Outcome REFUSED = new Outcome(Effect.REFUSED, "role", "42501");
  private static final int MAX_DEMONSTRATIONS = 100;

  /** A TRUNCATE that is let through makes new files, which costs more than all else together. */
  private static final int MAX_CONTROL_TRUNCATIONS = 200;

  private final LoadedDatabase database;
  private final String role;
  private final Origins origins;
  private int demonstrations;
  private int truncations;

  GeneratedWrites(LoadedDatabase database, String role, Origins origins) {
    this.database = database;
    this.role = role;
    this.origins = origins;
  }

  List<MatrixColumn> columns() {
    return List.of(
        new MatrixColumn(
            ROLE, "As " + role + ", with only its privileges to stop it.", List.of(), false),
        new MatrixColumn(
            CONTROL, "The control: the same write must be accepted.", List.of(), true));
  }

  List<CaseResult> run() throws SQLException {
    List<Write> writes = database.writes();
    List<List<SqlReply>> byRole = fire(role, writes.stream().map(Write::statements).toList());
    List<List<SqlReply>> bySuperuser =
        fire(DisposablePostgres.SUPERUSER, controlStatements(writes));
    List<CaseResult> cases = new ArrayList<>();
    for (int index = 0; index < writes.size(); index++) {
      cases.add(judge(new Attempt(writes.get(index), byRole.get(index), bySuperuser.get(index))));
    }
    return cases;
  }

  /** Where the run took some objects to stand for the rest. */
  List<String> sampling() {
    return truncations <= MAX_CONTROL_TRUNCATIONS
        ? List.of()
        : List.of(
            "The role tried TRUNCATE on every table. Its control ran on the first %s of the %s."
                .formatted(MAX_CONTROL_TRUNCATIONS, truncations));
  }

  static Control control(List<CaseResult> cases) {
    List<Cell> cells =
        cases.stream()
            .flatMap(each -> each.cells().stream())
            .filter(cell -> cell.column().equals(CONTROL))
            .toList();
    long accepted = cells.stream().filter(cell -> cell.verdict() == Verdict.PASSED).count();
    return new Control(
        "The same writes get past the privilege check for the superuser",
        accepted == cells.size(),
        "%s of %s did.".formatted(accepted, cells.size()));
  }

  private List<List<String>> controlStatements(List<Write> writes) {
    List<List<String>> controls = new ArrayList<>();
    for (Write write : writes) {
      if (write.mayBeImpossible()) {
        controls.add(write.statements());
      } else if (write.verb().equals("TRUNCATE") && ++truncations > MAX_CONTROL_TRUNCATIONS) {
        controls.add(List.of());
      } else {
        // The columns of a table all go alike for the superuser. Those of a view need not.
        controls.add(write.statements().subList(0, 1));
      }
    }
    return controls;
  }

  private List<List<SqlReply>> fire(String login, List<List<String>> statements)
      throws SQLException {
    Iterator<SqlReply> replies =
        database.fire(login, statements.stream().flatMap(List::stream).toList()).iterator();
    return statements.stream()
        .map(some -> Stream.generate(replies::next).limit(some.size()).toList())
        .toList();
  }

  private CaseResult judge(Attempt attempt) throws SQLException {
    Write write = attempt.write();
    List<Integer> accepted = attempt.accepted();
    return new CaseResult(
        write.name() + openColumns(write, accepted),
        CaseResult.Kind.ATTACK,
        write.kind() + "s",
        write.statements().get(accepted.isEmpty() ? 0 : accepted.get(0)),
        "The role must lack the privilege for this write to the " + write.kind() + ".",
        null,
        accepted.isEmpty()
            ? origins.definition(write.object())
            : origins.grant(write.object(), write.privileges()),
        cells(attempt));
  }

  private List<Cell> cells(Attempt attempt) throws SQLException {
    if (attempt.impossible()) {
      return List.of();
    }
    return attempt.bySuperuser().isEmpty()
        ? List.of(roleCell(attempt))
        : List.of(roleCell(attempt), controlCell(attempt));
  }

  /** Names the columns where a grant covers only some. */
  private static String openColumns(Write write, List<Integer> accepted) {
    List<String> open =
        accepted.stream().map(write.columns()::get).filter(name -> !name.isEmpty()).toList();
    return open.isEmpty() || accepted.size() == write.columns().size()
        ? ""
        : open.stream().collect(Collectors.joining(", ", " (", ")"));
  }

  private Cell roleCell(Attempt attempt) throws SQLException {
    List<Exchange> transcript = new ArrayList<>(attempt.transcript(attempt.byRole()));
    if (attempt.accepted().isEmpty()) {
      return attempt.refused()
          ? new Cell(ROLE, null, REFUSED, Verdict.PASSED, transcript, List.of())
          : new Cell(
              ROLE, REFUSED, error(attempt.byRole()), Verdict.INCONCLUSIVE, transcript, List.of());
    }
    int first = attempt.accepted().get(0);
    // A wide table's transcript is cut in the page, so the statement that matters goes first.
    transcript.add(0, transcript.remove(first));
    List<Change> changes = List.of();
    if (demonstrations++ < MAX_DEMONSTRATIONS) {
      Demonstration shown = Demonstration.of(database, role, attempt);
      transcript.add(1, shown.exchange());
      changes = shown.changes();
    }
    Effect effect = changes.isEmpty() ? Effect.ACCEPTED : Effect.LANDED;
    return new Cell(ROLE, null, Outcome.of(effect), Verdict.FAILED, transcript, changes);
  }

  private static Cell controlCell(Attempt attempt) {
    Outcome accepted = Outcome.of(Effect.ACCEPTED);
    List<Exchange> transcript = attempt.transcript(attempt.bySuperuser());
    return attempt.controlHeld()
        ? new Cell(CONTROL, null, accepted, Verdict.PASSED, transcript, List.of())
        : new Cell(
            CONTROL,
            accepted,
            error(attempt.bySuperuser()),
            Verdict.INCONCLUSIVE,
            transcript,
            List.of());
  }

  private static Outcome error(List<SqlReply> replies) {
    SqlReply odd =
        replies.stream().filter(reply -> !reply.refused()).findFirst().orElse(replies.get(0));
    return new Outcome(Effect.REFUSED, "database", odd.sqlstate());
  }
}
