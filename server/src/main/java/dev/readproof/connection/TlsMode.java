package dev.readproof.connection;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** libpq's {@code sslmode}, from weakest to strongest. */
enum TlsMode {
  DISABLE,
  ALLOW,
  PREFER,
  REQUIRE,
  VERIFY_CA,
  VERIFY_FULL;

  /** The mode that the settings ask for, in any dialect's words, or null when they are silent. */
  static @Nullable TlsMode written(Settings settings) {
    TlsMode mode = named(settings, Setting.SSLMODE);
    TlsMode shorthand = shorthand(settings);
    if (mode != null && shorthand != null && mode.encrypts() != shorthand.encrypts()) {
      throw BadSettings.invalid("sslmode and ssl disagree on whether to use TLS. Keep sslmode.");
    }
    mode = mode == null ? shorthand : mode;

    // Prisma and Npgsql say apart from the mode whether to check the certificate.
    String accept = settings.choice(Setting.SSLACCEPT, "strict", "accept_invalid_certs");
    String trust = settings.choice(Setting.TRUST_SERVER_CERTIFICATE, "true", "false");
    if (accept.equals("strict") || trust.equals("false")) {
      return mode == DISABLE || mode == VERIFY_CA ? mode : VERIFY_FULL;
    }
    return mode == null && !(accept + trust).isEmpty() ? REQUIRE : mode;
  }

  private static @Nullable TlsMode shorthand(Settings settings) {
    return switch (ConnectionKeys.folded(settings.get(Setting.SSL, ""))) {
      case "" -> settings.choice(Setting.REQUIRESSL, "0", "1").equals("1") ? REQUIRE : null;
      case "true", "1", "on" -> VERIFY_FULL;
      case "false", "0", "off" -> DISABLE;
      default -> named(settings, Setting.SSL);
    };
  }

  private static @Nullable TlsMode named(Settings settings, Setting setting) {
    String name =
        settings.choice(
            setting,
            "disable",
            "allow",
            "prefer",
            "require",
            "no-verify",
            "verify-ca",
            "verify-full");
    return switch (name) {
      case "" -> null;
      case "no-verify" -> REQUIRE; // node-postgres's word
      default -> valueOf(name.replace('-', '_').toUpperCase(Locale.ROOT));
    };
  }

  /** Whether it never falls back to clear text. */
  boolean encrypts() {
    return compareTo(REQUIRE) >= 0;
  }

  boolean verifies() {
    return compareTo(VERIFY_CA) >= 0;
  }

  String id() {
    return name().replace('_', '-').toLowerCase(Locale.ROOT);
  }
}
