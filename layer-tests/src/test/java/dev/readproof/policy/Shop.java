package dev.readproof.policy;

import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.script.RoleRequest;
import dev.readproof.privileges.script.RoleScript;
import dev.readproof.privileges.visibility.PolicyAudit;
import dev.readproof.role.Scene;
import dev.readproof.support.TestDatabase;
import dev.readproof.text.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;

/**
 * The database of {@code shop.sql}, with a policy file, and a login that has been brought to it.
 */
final class Shop {
  static final String POLICY =
      """
      format: 1
      role: LOGIN
      read: [public.*, sales.deal]
      withhold: [public.users.diagnosis]
      tenant: {setting: app.tenant_id, column: tenant_id}
      """;

  final Scene scene;
  final Path file;

  Shop(Path folder) {
    this(folder, TestDatabase.MAJOR);
  }

  /** The scene's login starts out able to read everything. */
  Shop(Path folder, int major) {
    scene = Scene.of(major, Resources.read(Shop.class, "shop.sql"));
    file = folder.resolve(scene.database().name() + ".yaml");
    write(POLICY);
    applyScript();
  }

  void write(String policy) {
    try {
      Files.writeString(file, scene.named(policy));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For a policy whose last entry lacks its hash: adds the line that the audit asks for. */
  String writeWithTheLineFromTheAudit(String policy) {
    write(policy);
    String message = audit().findings().get(0).message();
    String whole = policy + "    " + message.split("put this line in the entry: ", -1)[1] + "\n";
    write(whole);
    return whole;
  }

  String script() {
    StringBuilder script = new StringBuilder();
    for (var login : PolicyFile.read(file).logins()) {
      RoleRequest request = new RoleRequest(login, true, false, true, 50, Duration.ofSeconds(30));
      script.append(
          scene
              .withCatalog(Scene.ADMINISTRATOR, source -> RoleScript.write(source, request))
              .sql());
    }
    return script.toString();
  }

  void applyScript() {
    scene.database().execute(script());
  }

  AuditReport audit() {
    return scene.withCatalog(
        scene.login(),
        source ->
            PolicyAudit.run(source, PolicyFile.read(file).logins(), LocalDate.of(2030, 1, 1)));
  }

  List<String> findings() {
    return Scene.blocking(audit());
  }

  /** All that a query shows the login as tenant 1, or its SQLSTATE. */
  String read(String before, String query) {
    try {
      return String.valueOf(
          scene.as(
              scene.login(),
              "SET app.tenant_id = 1",
              before,
              "SELECT json_agg(q) FROM (" + query + ") q"));
    } catch (SQLException e) {
      return e.getSQLState();
    }
  }

  String read(String query) {
    return read("SELECT 1", query);
  }
}
