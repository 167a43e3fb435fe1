package dev.readproof.gate.exposure;

import dev.readproof.catalog.Scope.Member;
import dev.readproof.policy.Policy;
import dev.readproof.privileges.Finding;
import dev.readproof.privileges.visibility.ResolvedPolicy;
import dev.readproof.privileges.visibility.Tenant;
import dev.readproof.sql.SqlText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A policy with its names found in the loaded database.
 *
 * @param logins the main login first
 * @param accepted the audit's findings that the policy accepts
 * @param auditPassed whether the audit passes on the policy alone, with no file of waivers
 */
public record PolicyUnderTest(
    Path file,
    Policy policy,
    List<ResolvedPolicy> logins,
    List<Finding> accepted,
    boolean auditPassed) {

  /** The objects on which the policy accepts a finding under the rule with this id. */
  public Set<String> acceptedUnder(String rule) {
    return accepted.stream()
        .filter(finding -> finding.rule().id().equals(rule))
        .map(Finding::object)
        .collect(Collectors.toSet());
  }

  /** The option that makes a server act for this tenant. */
  List<String> actingFor(@Nullable String tenant) {
    Tenant rule = policy.tenant();
    return rule == null ? List.of() : List.of("--setting=" + rule.setting() + "=" + tenant);
  }

  /** The options with which a server that lacks the policy runs all that it would with it. */
  List<String> serverOptions(@Nullable String tenant) {
    List<String> options = new ArrayList<>(actingFor(tenant));
    for (Member function : logins.get(0).scope().functions()) {
      options.add(
          "--allow-function=%s.%s"
              .formatted(
                  SqlText.identifier(function.schema()), SqlText.identifier(function.name())));
    }
    return options;
  }
}
