package dev.readproof.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.role.Scene;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DraftTest {
  @TempDir Path folder;

  @Test
  void aDraftWorksAsItIsWhateverTheNames() {
    Shop shop = new Shop(folder);
    shop.scene.administer(
        """
        CREATE SCHEMA "My: #schema";
        CREATE TABLE "My: #schema".U&"it's\\000Aread: [hr.*]" ("apiKey" text, "e.mail" text, email text);
        INSERT INTO "My: #schema".U&"it's\\000Aread: [hr.*]" VALUES ('hidden')""");

    String draft = draft(shop, List.of());
    assertThat(draft)
        .contains(
            "\n  - public.users.password_hash\n",
            "\n  # - public.users.diagnosis\n",
            "\ntenant: {setting: app.tenant_id, column: tenant_id}\n");
    shop.write(draft);
    shop.applyScript();

    assertThat(shop.findings()).isEmpty();
    String odd = " FROM \"My: #schema\".U&\"it's\\000Aread: [hr.*]\"";
    assertThat(shop.read("SELECT \"apiKey\"" + odd)).isEqualTo("42501");
    assertThat(shop.read("SELECT email" + odd)).isEqualTo("[{\"email\":null}]");
    assertThat(draft(shop, List.of("sales")))
        .contains("\n  - sales.*\n", "\n  # - public.*\n")
        .doesNotContain("password_hash");
  }

  @Test
  void itFindsTheSettingInAFunctionAndOnlyHintsAtAnUnprovenRule() {
    Shop shop = new Shop(folder);
    shop.scene.administer(
        """
        DROP POLICY own ON users;
        CREATE FUNCTION org() RETURNS int STABLE LANGUAGE sql AS $$ SELECT current_setting('my.org')::int $$;
        ALTER POLICY own ON orders USING (tenant_id = org())""");
    assertThat(draft(shop, List.of())).contains("\ntenant: {setting: my.org, column: tenant_id}\n");

    shop.scene.administer("ALTER POLICY own ON orders USING (tenant_id >= org())");
    assertThat(draft(shop, List.of()))
        .contains("\n# tenant: {setting: my.org, column: tenant_id}\n");
  }

  static String draft(Shop shop, List<String> schemas) {
    return shop.scene.withCatalog(
        Scene.ADMINISTRATOR, source -> PolicyDraft.write(source, shop.scene.login(), schemas));
  }
}
