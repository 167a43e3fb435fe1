package dev.readproof.privileges;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.json.Json;
import dev.readproof.sql.SqlText;
import dev.readproof.text.Resources;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Says what a login can do, from one read of the catalog. The rules themselves are in the SQL. */
public final class Audit {
  /** A refusal has room for no more, and an owner may have thousands. */
  private static final String ERRORS_FOR_A_REFUSAL = "3";

  private Audit() {}

  /** Audits {@code role}, or the login of the connection if that is null. */
  public static AuditReport run(CatalogSource source, @Nullable String role) {
    return read(source, wholeQuery(), role, rule -> true, null, List.of());
  }

  /** What a new login would hold, through PUBLIC alone, once it could use {@code schemas}. */
  public static AuditReport ofNewLogin(CatalogSource source, Collection<String> schemas) {
    Predicate<Rule> worthRevoking =
        rule -> rule.severity() != Severity.NOTE || rule == Rule.STOCK_CREATE;
    return read(source, wholeQuery(), "public", worthRevoking, null, List.copyOf(schemas));
  }

  /** The gravest errors of the connected login. What only other findings need is not planned. */
  public static List<Finding> gravestErrors(CatalogSource source) {
    String query = query("TABLE own_right", "reach", "holdings", "own-rights");
    Predicate<Rule> errors = rule -> rule.severity() == Severity.ERROR;
    return read(source, query, null, errors, ERRORS_FOR_A_REFUSAL, List.of()).findings();
  }

  private static String wholeQuery() {
    return query(
        "TABLE own_right UNION ALL TABLE borrowed_right UNION ALL TABLE note"
            + " UNION ALL TABLE unread_code",
        "reach",
        "holdings",
        "own-rights",
        "row-security-gaps",
        "borrowed-rights",
        "notes",
        "unread-code");
  }

  private static String query(String facts, String... parts) {
    StringJoiner with = new StringJoiner(",\n", "WITH RECURSIVE\n", "\n");
    for (String part : parts) {
      with.add(Resources.read(Audit.class, part + ".sql"));
    }
    return with.add("fact AS (" + facts + ")") + Resources.read(Audit.class, "answer.sql");
  }

  private static AuditReport read(
      CatalogSource source,
      String query,
      @Nullable String role,
      Predicate<Rule> wanted,
      @Nullable String limit,
      List<String> schemas) {
    StringJoiner rules = new StringJoiner(",");
    for (Rule rule : Rule.values()) {
      if (wanted.test(rule)) {
        rules.add(rule.id());
      }
    }
    String answer =
        source.read(query, Arrays.asList(role, rules.toString(), limit, Json.write(schemas)));
    PrivilegeFacts facts = Json.read(PrivilegeFacts.class, answer);
    if (facts.login() == null) {
      throw role == null
          ? new Refusal(Layer.ROLE, "unknown-role", "The connected login no longer exists.")
          : new Refusal(
                  Layer.INPUT, "unknown-role", "There is no role " + SqlText.identifier(role) + ".")
              .withHint("Give the name in its exact case, without quotes.");
    }
    return new AuditReport(
        PrintableNames.of(PrivilegeFacts.spelled(facts.login())),
        PrintableNames.of(facts.database()),
        facts.version(),
        Findings.of(facts, facts.login()),
        List.of(),
        List.of());
  }
}
