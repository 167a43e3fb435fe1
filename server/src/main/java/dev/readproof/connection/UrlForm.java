package dev.readproof.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;

/**
 * Reads {@code postgres://} and {@code jdbc:postgresql:} URLs. {@link java.net.URI} cannot: it
 * takes neither a list of hosts nor the unencoded passwords that people paste.
 */
final class UrlForm {
  private static final List<String> SCHEMES = List.of("postgres", "postgresql", "postgis");
  private static final String ENCODE = "Write @ as %40, / as %2F, ? as %3F and % as %25.";

  private UrlForm() {}

  static Settings parse(String url) {
    boolean jdbc = url.regionMatches(true, 0, "jdbc:", 0, 5);
    String rest = afterScheme(jdbc ? url.substring(5) : url, jdbc);
    int query = queryStart(rest);
    Settings settings = parameters(rest.substring(Math.min(query + 1, rest.length())), jdbc);
    settings.fillFrom(address(rest.substring(0, query)));
    return settings;
  }

  private static String afterScheme(String url, boolean jdbc) {
    int colon = Math.max(url.indexOf(':'), 0);
    // SQLAlchemy adds its driver, as in postgresql+psycopg.
    String scheme = url.substring(0, colon).toLowerCase(Locale.ROOT).split("\\+", -1)[0];
    boolean slashes = url.startsWith("://", colon);
    if (!SCHEMES.contains(scheme) || !(slashes || jdbc)) {
      throw BadSettings.invalid(
          "A connection URL must begin with postgres://, postgresql:// or jdbc:postgresql:.");
    }
    return slashes ? url.substring(colon + 3) : "/" + url.substring(colon + 1);
  }

  /** A {@code ?} before the last {@code @} is part of the password, unless a key follows it. */
  private static int queryStart(String rest) {
    int lastAt = rest.lastIndexOf('@');
    for (int mark = rest.indexOf('?'); mark >= 0; mark = rest.indexOf('?', mark + 1)) {
      int equals = rest.indexOf('=', mark);
      if (mark > lastAt || (equals > 0 && rest.substring(mark + 1, equals).matches("[\\w-]+"))) {
        return mark;
      }
    }
    return rest.length();
  }

  private static Settings parameters(String query, boolean jdbc) {
    Settings settings = new Settings();
    boolean mayBePassword = query.indexOf('@') >= 0;
    for (String pair : query.split("&", -1)) {
      int equals = pair.indexOf('=');
      if (jdbc && pair.equals("ssl")) {
        settings.add("ssl", "true", mayBePassword);
      } else if (equals > 0) {
        String key = decoded(pair.substring(0, equals));
        String value = pair.substring(equals + 1);
        // pgjdbc reads + as a space. In a password that is hardly ever what was meant.
        boolean password = ConnectionKeys.folded(key).endsWith("password");
        boolean plusIsSpace = jdbc && !password;
        settings.add(key, decoded(plusIsSpace ? value.replace('+', ' ') : value), mayBePassword);
        if (!password) {
          refuseRunOn(value);
        }
      } else if (!pair.isEmpty()) {
        throw BadSettings.invalid("A parameter of the connection URL is not key=value.")
            .withHint("Write an & inside a value as %26.");
      }
    }
    return settings;
  }

  /** In {@code ?pgbouncer=true?sslmode=require} the mode would vanish into the first value. */
  private static void refuseRunOn(String value) {
    String[] pieces = value.replace(';', '?').split("\\?", -1);
    for (int i = 1; i < pieces.length; i++) {
      int equals = pieces[i].indexOf('=');
      if (equals > 0 && ConnectionKeys.isKnown(pieces[i].substring(0, equals))) {
        throw BadSettings.invalid("A parameter of the connection URL runs on into the next.")
            .withHint("Only the first parameter follows a ?. Put & before each of the others.");
      }
    }
  }

  private static Settings address(String address) {
    Settings settings = new Settings();
    int at = address.lastIndexOf('@');
    int slash = address.indexOf('/', at + 1);
    if (at >= 0) {
      String[] login = address.substring(0, at).split(":", 2);
      // Read wrongly, this would send the password to a host named by the database's tail.
      if (login[0].contains("/") || (slash < 0 && address.contains("/"))) {
        throw BadSettings.invalid("The connection URL has an @ after a /, so its host is unclear.")
            .withHint(ENCODE);
      }
      settings.set(Setting.USER, decoded(login[0]));
      settings.set(Setting.PASSWORD, login.length > 1 ? decoded(login[1]) : null);
    }
    String hosts = address.substring(at + 1, slash < 0 ? address.length() : slash);
    // A lone host's port is a setting of its own: ?host= or PGHOST may name the host, ?port= the
    // port.
    int colon = hosts.lastIndexOf(':');
    if (!hosts.contains(",") && colon >= 0 && colon == hosts.indexOf(':', hosts.indexOf(']'))) {
      settings.set(Setting.PORT, decoded(hosts.substring(colon + 1)));
      hosts = hosts.substring(0, colon);
    }
    settings.set(Setting.HOST, decoded(hosts));
    settings.set(Setting.DBNAME, slash < 0 ? null : decoded(address.substring(slash + 1)));
    return settings;
  }

  /** Text that no encoder could have written, such as {@code 100%sure}, stands for itself. */
  private static String decoded(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    try {
      String decoded = URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
      return decoded.indexOf('\uFFFD') < 0 ? decoded : text;
    } catch (IllegalArgumentException notEncoded) {
      return text;
    }
  }
}
