package dev.readproof.cli;

import dev.readproof.layers.ast.syntax.Read;
import java.security.GeneralSecurityException;
import java.util.GregorianCalendar;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Loads, on another core, what the first call would otherwise load one thing after another. */
final class HeadStart {
  private HeadStart() {}

  static void begin() {
    Thread thread = new Thread(HeadStart::load, "readproof-head-start");
    thread.setDaemon(true);
    thread.start();
  }

  private static void load() {
    try {
      // Logging in by SCRAM takes 4,096 such rounds. A few here get them compiled in time.
      SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
          .generateSecret(new PBEKeySpec(new char[] {'x'}, new byte[16], 300, 256));
    } catch (GeneralSecurityException unavailable) {
      // The driver reports that, if the login turns out to need it.
    }
    // The driver makes one for each connection, and the first loads Java's locale data.
    var unused = new GregorianCalendar();
    Read.of("SELECT count(*) FROM t WHERE a = 1 ORDER BY 1 LIMIT 1");
  }
}
