package dev.readproof.privileges.visibility;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.json.Json;
import dev.readproof.privileges.visibility.TenantGaps.Function;
import dev.readproof.text.Resources;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A tenant rule that the database's row-level policies suggest.
 *
 * @param certain whether policies require the column to equal the setting, or only use the two
 */
public record TenantGuess(String setting, String column, boolean certain) {
  private static final Pattern SETTING =
      Pattern.compile("(?i)current_setting\\s*\\(\\s*'(" + Tenant.CUSTOM_SETTING + ")'");

  /** One row of {@code tenant-hints.sql}: a condition that this many tables have. */
  public record Hint(String text, int tables, List<String> columns, List<Function> functions) {}

  /** The likeliest first. */
  public static List<TenantGuess> from(CatalogSource source) {
    String answer = source.read(Resources.read(TenantGuess.class, "tenant-hints.sql"), List.of());
    Map<TenantGuess, Integer> tables = new HashMap<>();
    for (Hint hint : Json.readList(Hint.class, answer)) {
      String code = hint.text() + hint.functions().stream().map(Function::body).collect(joining());
      for (String setting : SETTING.matcher(code).results().map(found -> found.group(1)).toList()) {
        Set<List<String>> functions =
            hint.functions().stream()
                .filter(each -> each.body().contains(setting))
                .map(each -> List.of(each.schema(), each.name()))
                .collect(toSet());
        for (String column : hint.columns()) {
          boolean certain = TenantCondition.keepsToTenant(hint.text(), column, setting, functions);
          tables.merge(new TenantGuess(setting, column, certain), hint.tables(), Integer::sum);
        }
      }
    }
    return tables.entrySet().stream()
        .sorted(
            Comparator.comparing((Map.Entry<TenantGuess, Integer> each) -> !each.getKey().certain)
                .thenComparing(each -> -each.getValue())
                // The table of tenants compares its own id, which is not the column of the others.
                .thenComparing(each -> each.getKey().column.equalsIgnoreCase("id"))
                .thenComparing(each -> each.getKey().toString()))
        .map(Map.Entry::getKey)
        .toList();
  }
}
