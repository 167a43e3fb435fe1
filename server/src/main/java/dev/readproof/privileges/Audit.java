package dev.readproof.privileges;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.json.Json;
import dev.readproof.sql.SqlText;
import dev.readproof.text.Resources;
import java.util.ArrayList;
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

  /** The terms of an audit without a policy. */
  public static final String NO_POLICY = "{}";

  private static final String RIGHTS =
      "TABLE own_right UNION ALL TABLE borrowed_right UNION ALL TABLE policy_right";
  private static final String NOTES = "TABLE note UNION ALL TABLE unread_code";

  private Audit() {}

  /** Audits {@code role}, or the login of the connection if that is null. */
  public static AuditReport run(CatalogSource source, @Nullable String role) {
    return read(
        source,
        query(RIGHTS + " UNION ALL " + NOTES),
        role,
        rule -> true,
        null,
        List.of(),
        NO_POLICY);
  }

  /** What can fail the audit, under a policy's terms as {@code policy-rights.sql} takes them. */
  public static AuditReport rights(CatalogSource source, String role, String terms) {
    return read(source, query(RIGHTS), role, rule -> true, null, List.of(), terms);
  }

  /** The rest of the audit, on which a policy has no bearing. */
  public static List<Finding> notes(CatalogSource source, String role) {
    return read(source, query(NOTES), role, rule -> true, null, List.of(), NO_POLICY).findings();
  }

  /** What a new login would hold, through PUBLIC alone, once it could use {@code schemas}. */
  public static AuditReport ofNewLogin(
      CatalogSource source, Collection<String> schemas, String terms) {
    Predicate<Rule> worthRevoking =
        rule -> rule.severity() != Severity.NOTE || rule == Rule.STOCK_CREATE;
    return read(source, query(RIGHTS), "public", worthRevoking, null, List.copyOf(schemas), terms);
  }

  /** The gravest errors of the connected login. What only other findings need is not planned. */
  public static List<Finding> gravestErrors(CatalogSource source) {
    String query = answer("TABLE own_right", "reach", "holdings", "own-rights");
    Predicate<Rule> errors = rule -> rule.severity() == Severity.ERROR;
    return read(source, query, null, errors, ERRORS_FOR_A_REFUSAL, List.of()).findings();
  }

  private static String query(String facts) {
    return answer(
        facts,
        "reach",
        "holdings",
        "own-rights",
        "views",
        "row-security-gaps",
        "borrowed-rights",
        "policy-rights",
        "telling-columns",
        "notes",
        "unread-code");
  }

  private static String answer(String facts, String... parts) {
    return with(parts)
        + ", fact(rule, basis, holder, classid, objid, privilege, grantor, grantable, more) AS ("
        + facts
        + ")\n"
        + Resources.read(Audit.class, "answer.sql");
  }

  /** A WITH clause of the audit's parts. In {@code reach}, $1 is the role and $4 a JSON array. */
  public static String with(String... parts) {
    StringJoiner with = new StringJoiner(",\n", "WITH RECURSIVE\n", "\n");
    for (String part : parts) {
      with.add(Resources.read(Audit.class, part + ".sql"));
    }
    return with.toString();
  }

  private static AuditReport read(
      CatalogSource source,
      String query,
      @Nullable String role,
      Predicate<Rule> wanted,
      @Nullable String limit,
      List<String> schemas,
      String... more) {
    StringJoiner rules = new StringJoiner(",");
    for (Rule rule : Rule.values()) {
      if (wanted.test(rule)) {
        rules.add(rule.id());
      }
    }
    List<@Nullable String> params =
        new ArrayList<>(Arrays.asList(role, rules.toString(), limit, Json.write(schemas)));
    params.addAll(List.of(more));
    PrivilegeFacts facts = Json.read(PrivilegeFacts.class, source.read(query, params));
    if (facts.login() == null) {
      throw unknown(role);
    }
    return new AuditReport(
        PrintableNames.of(PrivilegeFacts.spelled(facts.login())),
        PrintableNames.of(facts.database()),
        facts.version(),
        Findings.of(facts, facts.login()),
        List.of(),
        List.of(),
        false);
  }

  private static Refusal unknown(@Nullable String role) {
    if (role == null) {
      return new Refusal(Layer.ROLE, "unknown-role", "The connected login no longer exists.");
    }
    return new Refusal(
            Layer.INPUT, "unknown-role", "There is no role " + SqlText.identifier(role) + ".")
        .withHint("Give the name in its exact case, without quotes.");
  }
}
