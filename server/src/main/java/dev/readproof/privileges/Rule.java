package dev.readproof.privileges;

import static dev.readproof.privileges.Severity.ERROR;
import static dev.readproof.privileges.Severity.NOTE;
import static dev.readproof.privileges.Severity.WARNING;

import dev.readproof.text.NearMatches;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The audit's rules, gravest first. Each has one id in the SQL, the reports and the docs. */
public enum Rule {
  SUPERUSER(
      ERROR,
      "The login is a superuser, or can become one",
      "No privilege check applies to a superuser. Use another login."),
  OWNER(
      ERROR,
      "The login owns an object",
      "An owner can alter and drop, whatever is revoked. Use another login, or run the fix as the"
          + " role that should own it: views and SECURITY DEFINER functions act as their owner."),
  TABLE_WRITE(
      ERROR,
      "The login can write to a table or view",
      "A grant on one column, one partition or an updatable view is enough to change rows."),
  PREDEFINED_ROLE(
      ERROR,
      "The login has a predefined role that changes things",
      "Only pg_read_all_data, the monitoring roles and pg_use_reserved_connections pass."),
  CREATE_ROLE(
      ERROR,
      "The login can create roles",
      "Before PostgreSQL 16 it can also grant itself any role that is not a superuser."),
  CREATE_DATABASE(ERROR, "The login can create databases", "It would own each of them."),
  REPLICATION(
      ERROR,
      "The login can use replication",
      "It can create and drop slots, and a forgotten slot fills the disk."),
  ROLE_ADMIN(
      ERROR,
      "The login can grant a role",
      "It can hand that role to anyone, and take it for itself."),
  CREATE_OBJECT(
      ERROR,
      "The login can create objects in a schema, database or tablespace",
      "It owns what it creates, and its functions can stand in for those that others call."),
  SEQUENCE_WRITE(
      ERROR,
      "The login can move a sequence",
      "No rollback undoes nextval or setval. SELECT is enough to read a sequence."),
  TABLE_ATTACH(
      ERROR,
      "The login can attach triggers or foreign keys to a table",
      "A trigger runs as whoever writes to the table, and a foreign key blocks their deletes."),
  TABLE_MAINTAIN(
      ERROR,
      "The login can maintain a table",
      "It can lock, rewrite and analyze the table, or refresh the materialized view."),
  LARGE_OBJECT_WRITE(
      ERROR, "The login can write to a large object", "SELECT is enough to read one."),
  OPEN_LARGE_OBJECTS(
      ERROR,
      "Large objects have no privilege checks",
      "The login can overwrite and delete any of them. The fix holds for new connections."),
  PARAMETER_WRITE(
      ERROR,
      "The login can change a protected setting",
      "Such settings configure the server, or switch off logging and privilege checks."),
  FOREIGN_USAGE(
      ERROR,
      "The login can define foreign servers or user mappings",
      "Reading a foreign table needs neither privilege."),
  RESTRICTED_FUNCTION(
      ERROR,
      "The login can run a restricted function",
      "PostgreSQL or an extension withholds it from PUBLIC, and it is not known only to read."),
  GRANT_OPTION(
      ERROR, "The login can pass a privilege on", "It can change who has access to the object."),
  FUTURE_WRITE(
      ERROR,
      "Default privileges will let the login write",
      "The grant comes with the next object that is created, and nobody is told."),
  OWNER_ELSEWHERE(
      ERROR,
      "The login owns objects in another database that it can connect to",
      "Audit that database to see which."),
  SECURITY_DEFINER(
      WARNING,
      "The login can run a function with its owner's rights",
      "Whatever volatility it declares, it may write. Revoke it, or read it and waive it."),
  UNTRUSTED_FUNCTION(
      WARNING,
      "The login can run a function in an untrusted language",
      "No privilege check binds its code. Revoke it, or read it and waive it."),
  USER_MAPPING(
      WARNING,
      "The login acts as another user on a foreign server",
      "That user's rights apply there, and this audit cannot see them."),
  OTHER_LOGIN(
      WARNING,
      "The login is a member of another login",
      "It can end that login's sessions, or change its password. Share rights through a role"
          + " that cannot log in."),
  SERVER_FILE_READ(
      WARNING,
      "The login can read the server's files",
      "Data files and the write-ahead log hold every row, whatever the grants and policies say."),
  BYPASS_ROW_SECURITY(
      WARNING, "The login bypasses row-level security", "No policy applies to what it reads."),
  ROW_SECURITY_GAP(
      WARNING,
      "The login can read round a table's policies",
      "Instead of the fix you can set security_invoker on a view, or enable row-level security"
          + " on a partition."),
  CATALOG_SECRETS(
      WARNING,
      "The login can read a catalog that holds secrets or samples of data",
      "pg_read_all_data opens these too. `readproof role` grants your own tables and no more."),
  WITHHELD_COLUMN(
      WARNING,
      "The login can read a column that the policy withholds",
      "`readproof role --policy` writes the script that takes it away."),
  TENANT_GAP(
      WARNING,
      "The login may see another tenant's rows",
      "Enable row-level security, with policies that compare the tenant column with the setting."
          + " Or revoke the grant, or review the table and accept the finding."),
  BEYOND_POLICY(
      WARNING,
      "The login can read something that the policy does not list",
      "Add it under read, or run the script of `readproof role --policy`."),
  FUNCTION_CHANGED(
      WARNING,
      "An allowed function is not the one that was reviewed",
      "The server refuses calls of it until the policy has its present definition."),
  UNREVIEWED_EXTENSION(
      NOTE,
      "The login can run functions of an extension that has no review",
      "Readproof cannot read code in C or most other languages, and does not know what this code"
          + " does. Read its source, or revoke EXECUTE on its functions."),
  OPAQUE_FUNCTION(
      NOTE,
      "The login can run a function that Readproof can neither read nor find in a review",
      "It may have an effect, whatever volatility it declares. Read its source, or revoke it."),
  PERSONAL_DATA(
      NOTE,
      "The login can read columns named like personal data or secrets",
      "Read-only is not private. `readproof policy` drafts a policy that withholds columns, and the views that show them."),
  STOCK_CREATE(
      NOTE,
      "The login can create objects in the schema public, as every login can",
      "A stock right before PostgreSQL 15, and one to revoke: only the other two layers keep the"
          + " login from making tables, or functions that stand in for those that others call."),
  TEMPORARY_OBJECTS(
      NOTE,
      "The login can create temporary objects",
      "A stock right. They vanish with the session, and a read-only transaction refuses them."),
  STOCK_FUNCTION(
      NOTE,
      "The login can run stock functions that have side effects",
      "They make large objects, write to the log, hold locks and end the login's own sessions."
          + " The AST layer refuses them."),
  DBLINK(
      NOTE,
      "The login can open connections with dblink",
      "It needs a password to do so, and then has the rights of whoever that belongs to."),
  DORMANT_GRANT(
      NOTE,
      "Only a closed schema keeps the login from a privilege",
      "USAGE on the schema would make this an error or a warning."),
  OTHER_DATABASE(
      NOTE,
      "The login has grants in another database that it can connect to",
      "They cannot be read from here. Audit that database too.");

  private final Severity severity;
  private final String title;
  private final String advice;

  Rule(Severity severity, String title, String advice) {
    this.severity = severity;
    this.title = title;
    this.advice = advice;
  }

  /** The rule with this id. */
  public static Rule of(String id) {
    for (Rule rule : values()) {
      if (rule.id().equals(id)) {
        return rule;
      }
    }
    List<String> near = NearMatches.of(id, Stream.of(values()).map(Rule::id).toList());
    throw new IllegalArgumentException(
        "The audit has no rule named " + id + "." + NearMatches.question(near));
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Severity severity() {
    return severity;
  }

  public String title() {
    return title;
  }

  /** Whether it is a function's code, and not the right to run it, that a reviewer must judge. */
  public boolean concernsCode() {
    return this == SECURITY_DEFINER || this == UNTRUSTED_FUNCTION;
  }

  /** Whether a policy may accept it. Not if the login could then give itself other rights. */
  public boolean canBeAccepted() {
    return switch (this) {
      case SUPERUSER, OWNER, OWNER_ELSEWHERE, CREATE_ROLE, ROLE_ADMIN -> false;
      default -> true;
    };
  }

  /** Whether only an audit under a policy can find it. */
  public boolean needsPolicy() {
    return switch (this) {
      case WITHHELD_COLUMN, TENANT_GAP, BEYOND_POLICY, FUNCTION_CHANGED -> true;
      default -> false;
    };
  }

  /** Whether it is about what a relation shows, whichever of its columns are granted. */
  public boolean concernsData() {
    return needsPolicy() || this == ROW_SECURITY_GAP;
  }

  /** Why it matters, and what else can be done. */
  public String advice() {
    return advice;
  }
}
