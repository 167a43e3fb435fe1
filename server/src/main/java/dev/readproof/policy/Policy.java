package dev.readproof.policy;

import dev.readproof.privileges.visibility.LoginPolicy;
import dev.readproof.privileges.visibility.PolicyName;
import dev.readproof.privileges.visibility.Tenant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A policy file, as {@link PolicyFile} has read it. Its names are not yet checked against a
 * database.
 *
 * @param logins the main login first, then each that only some callers use
 * @param tools the sets and tools that may be offered, or none if the policy does not say
 * @param sha256 the hash of the file
 */
public record Policy(
    List<LoginPolicy> logins,
    Callers callers,
    List<NamedQuery> queries,
    List<PolicyName> tools,
    String sha256) {

  public LoginPolicy main() {
    return logins.get(0);
  }

  /** All logins have the same tenant rule. */
  public @Nullable Tenant tenant() {
    return main().tenant();
  }

  /** The login with this name, or all of them if it is null. */
  public List<LoginPolicy> logins(@Nullable String role) {
    List<LoginPolicy> chosen =
        logins.stream().filter(login -> role == null || login.role().equals(role)).toList();
    if (chosen.isEmpty()) {
      List<String> roles = logins.stream().map(LoginPolicy::role).toList();
      throw new IllegalArgumentException(
          "The policy is for " + String.join(" and ", roles) + ", and no other role.");
    }
    return chosen;
  }
}
