package dev.readproof.policy;

import dev.readproof.policy.Yaml.Section;
import dev.readproof.privileges.visibility.LoginPolicy;
import dev.readproof.privileges.visibility.PolicyName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads the entries under {@code callers}: who gets which login, and what that login may see. */
final class CallerEntries {
  private final LoginPolicy main;
  private final Map<String, LoginPolicy> logins = new LinkedHashMap<>();
  private final List<Callers.Rule> rules = new ArrayList<>();

  CallerEntries(LoginPolicy main, List<Yaml> entries) {
    this.main = main;
    logins.put(main.role(), main);
    entries.forEach(this::add);
  }

  List<LoginPolicy> logins() {
    return List.copyOf(logins.values());
  }

  List<Callers.Rule> rules() {
    return List.copyOf(rules);
  }

  private void add(Yaml value) {
    Section entry = value.section("subjects", "groups", "role", "url_variable", "read", "withhold");
    Set<String> subjects = Set.copyOf(entry.texts("subjects"));
    Set<String> groups = Set.copyOf(entry.texts("groups"));
    if (subjects.isEmpty() && groups.isEmpty()) {
      throw value.mistake("Say who this entry is for, with subjects or groups.");
    }
    Yaml named = entry.optional("role");
    String role = named == null ? main.role() : PolicyFile.role(named);
    if (!logins.containsKey(role)) {
      logins.put(role, login(role, entry));
      rules.add(new Callers.Rule(subjects, groups, role, variable(entry.required("url_variable"))));
      return;
    }
    for (String key : List.of("url_variable", "read", "withhold")) {
      if (entry.optional(key) != null) {
        throw entry
            .required(key)
            .mistake(
                "The role %s is defined above. For another %s, give this entry a role of its own."
                    .formatted(role, key));
      }
    }
    String variable =
        rules.stream()
            .filter(rule -> rule.role().equals(role))
            .map(Callers.Rule::urlVariable)
            .filter(Objects::nonNull)
            .findAny()
            .orElse(null);
    rules.add(new Callers.Rule(subjects, groups, role, variable));
  }

  /** What the whole policy withholds is withheld from every login. */
  private LoginPolicy login(String role, Section entry) {
    List<PolicyName> withhold = new ArrayList<>(main.withhold());
    withhold.addAll(PolicyFile.names(entry.list("withhold")));
    return new LoginPolicy(
        role,
        entry.optional("read") == null ? main.read() : PolicyFile.names(entry.list("read")),
        withhold,
        main.reveal(),
        main.tenant(),
        main.functions(),
        main.accepted());
  }

  /** The value is not quoted in the error, as it may be a URL with its password. */
  private static String variable(Yaml value) {
    if (!value.text().matches("[A-Za-z_]\\w*")) {
      throw value.mistake(
          "Give the name of the variable that holds the URL, such as SUPPORT_DATABASE_URL.");
    }
    return value.text();
  }
}
