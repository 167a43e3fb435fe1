package dev.readproof.gate.schema.load.script;

import dev.readproof.gate.model.Location;
import dev.readproof.sql.SqlText;
import java.util.regex.Pattern;

/**
 * One thing that a script asks for.
 *
 * @param text SQL with its comments blanked out, or the arguments of {@code \connect}
 * @param data the rows that follow {@code COPY ... FROM stdin}; otherwise empty
 */
public record ScriptStep(Kind kind, String text, String data, Location location) {
  /** Captures a name, quoted or not. */
  public static final String NAME = "((?:\"[^\"]*\")+|[^\\s\";'(),]+)";

  public enum Kind {
    SQL,
    COPY,
    /** A query whose values are then run as SQL, by psql's {@code \gexec}. */
    GENERATOR,
    CONNECT
  }

  public static ScriptStep sql(String text, Location location) {
    return new ScriptStep(Kind.SQL, text, "", location);
  }

  /** A pattern for SQL, in which a space stands for any white space. */
  public static Pattern pattern(String words) {
    return Pattern.compile(words.replace(" ", "\\s+"), Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  }

  /** The name as the catalog holds it. PostgreSQL folds only ASCII letters. */
  public static String unquoted(String name) {
    return name.startsWith("\"")
        ? name.substring(1, name.length() - 1).replace("\"\"", "\"")
        : SqlText.folded(name);
  }

  public boolean contains(Pattern pattern) {
    return kind != Kind.CONNECT && pattern.matcher(text).find();
  }

  public boolean startsWith(Pattern pattern) {
    return kind != Kind.CONNECT && pattern.matcher(text).lookingAt();
  }
}
