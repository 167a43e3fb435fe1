package dev.readproof.privileges;

import dev.readproof.sql.SqlText;

/** The two commands from an owner's URL to a login that the server accepts. */
public final class NewLogin {
  public static final String DEFAULT_NAME = "readproof_reader";

  /** The first command, which writes the script. */
  public static final String WRITE = "readproof role --revoke-public > reader.sql";

  private NewLogin() {}

  /** The second, which runs it and asks for a password. The name is quoted for psql and for sh. */
  public static String apply(String name) {
    String spelled = name.matches("[a-z_][a-z0-9_]*") ? name : SqlText.identifier(name);
    return "psql \"$DATABASE_URL\" -v ON_ERROR_STOP=1 -f reader.sql -c '\\password "
        + spelled.replace("'", "'\\''")
        + "'";
  }
}
