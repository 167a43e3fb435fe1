package dev.readproof.connection;

import dev.readproof.postgres.Endpoint;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The ways out of a failure to connect.
 *
 * @param verifiedByDefault whether it was our default, not the user, that asked for verified TLS
 * @param ignoredPasswordFile a password file that was not read because others may read it
 */
record ConnectHints(
    String hosts,
    String sslmode,
    boolean verifiedByDefault,
    boolean hasPassword,
    @Nullable Path ignoredPasswordFile)
    implements Endpoint.FailureHint {

  @Override
  public String of(String sqlstate, String driverMessage) {
    // The driver gives many causes one SQLSTATE, so its words have to tell them apart.
    String message = driverMessage.toLowerCase(Locale.ROOT);
    if (message.contains("unsupported startup parameter")) {
      return "A pooler refused it. Set it on the login with ALTER ROLE ... SET, or use --setting.";
    }
    if (message.contains("timed out")) {
      return "No answer came from "
          + hosts
          + ". Check the address, the firewall and any VPN, or raise connect_timeout.";
    }
    if (message.contains("keystore")
        || message.contains("key file")
        || message.contains("private key")) {
      return "Check sslkey, its permissions (chmod 600) and sslpassword.";
    }
    if (message.contains("channel binding")) {
      return "channel_binding=require needs TLS and a password stored as SCRAM.";
    }
    if (sqlstate.startsWith("28") || message.contains("password") || message.contains("sasl")) {
      return login(message);
    }
    if (message.contains("ssl") || message.contains("could not be verified")) {
      return tls();
    }
    return "";
  }

  private String login(String message) {
    if (message.contains("certificate")) {
      return "Check sslcert and sslkey. In a PKCS #12 file the key must be named \"user\".";
    }
    if (message.contains("pg_hba.conf")) {
      return sslmode.equals("allow") || sslmode.equals("disable")
          ? "If the server takes only TLS, set sslmode=verify-full or sslmode=require."
          : "";
    }
    if (ignoredPasswordFile != null) {
      return ignoredPasswordFile + " was ignored, since others may read it: chmod 600 it.";
    }
    return hasPassword
        ? "Check the user and the password. In a URL, a % in the password is written %25."
        : "No password was given. Put it in the connection string, PGPASSWORD or ~/.pgpass.";
  }

  private String tls() {
    if (!sslmode.startsWith("verify")) {
      return "sslmode is " + sslmode + ", which does not fit this server's TLS settings.";
    }
    return (verifiedByDefault ? "A host that is not loopback gets verified TLS by default. " : "")
        + "Name the server's authority with sslrootcert=FILE, and use a host name that is on its"
        + " certificate. Or set sslmode=require to encrypt without checking who answers, or"
        + " sslmode=disable on a network that you trust.";
  }
}
