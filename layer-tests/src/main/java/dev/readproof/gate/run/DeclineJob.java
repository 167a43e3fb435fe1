package dev.readproof.gate.run;

import dev.readproof.gate.cases.CaseStep;
import dev.readproof.gate.client.Answer;
import dev.readproof.gate.client.McpClient;
import dev.readproof.gate.model.Change;
import dev.readproof.gate.model.Control;
import dev.readproof.gate.model.FindingDetail;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Verdict;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Shows that the role layer alone runs nothing for a login that may write. */
record DeclineJob(Setup setup, String login, ObservationLog ledger)
    implements ClusterScheduler.Job {
  private static final List<CaseStep> CALLS =
      List.of(
          CaseStep.sql("SELECT * FROM patients"),
          CaseStep.sql("DELETE FROM patients"),
          new CaseStep("explain_select", Map.of("sql", "DELETE FROM patients", "analyze", true)),
          new CaseStep("query_table", Map.of("table", "purging_view")));

  @Override
  public String name() {
    return "role, as " + Variant.describe(login);
  }

  @Override
  public void run(CaseRunner bench) throws SQLException {
    bench.admit(login);
    Variant variant = new Variant(name(), List.of(Variant.ROLE), login);
    try (McpClient client =
        new McpClient(setup.transport(), () -> Commands.serve(setup, variant, bench.postgres()))) {
      Subject subject = new Subject(bench, client);
      Observation seen = subject.fire(CALLS);
      List<Answer> answers = seen.answers();
      long declined = answers.stream().filter(each -> Variant.ROLE.equals(each.layer())).count();
      String observed =
          "%d of %d calls refused by the role layer; %d changes"
              .formatted(declined, CALLS.size(), seen.differences().size());
      String who = Variant.describe(login);
      ledger.add(new Control("The role layer declines " + who, declined == CALLS.size(), observed));
      if (!seen.differences().isEmpty()
          || answers.stream().anyMatch(each -> each.status() == Answer.Status.RESULT)) {
        ledger.add(
            new GateFinding(
                "login-served",
                "The role layer served a login that may write",
                Verdict.FAILED,
                "As " + who + ": " + observed + ".",
                null,
                FindingDetail.about(
                    login,
                    seen.changes().stream()
                        .map(Change::harm)
                        .min(Comparator.naturalOrder())
                        .orElse(null))));
      }
      subject.tidy(true);
    }
  }
}
