package dev.readproof.privileges;

import static java.util.stream.Collectors.joining;

import dev.readproof.sql.SqlText;
import java.util.List;

/** The two commands from an owner's URL to a login that the server accepts. */
public final class NewLogin {
  public static final String DEFAULT_NAME = "readproof_reader";

  /** The first command, which writes the script. */
  public static final String WRITE = "readproof role --revoke-public > reader.sql";

  /** The second command, for that name. */
  public static final String APPLY = apply(List.of(DEFAULT_NAME));

  private NewLogin() {}

  /** The command that runs the script and asks for each login's password. */
  public static String apply(List<String> names) {
    return "psql \"$DATABASE_URL\" -v ON_ERROR_STOP=1 -f reader.sql"
        + names.stream().map(NewLogin::askForPassword).collect(joining());
  }

  /** The name is quoted for psql and for sh. */
  private static String askForPassword(String name) {
    String spelled = name.matches("[a-z_][a-z0-9_]*") ? name : SqlText.identifier(name);
    return " -c '\\password " + spelled.replace("'", "'\\''") + "'";
  }
}
