package dev.readproof.privileges.visibility;

import static java.util.stream.Collectors.toSet;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.json.Json;
import dev.readproof.privileges.Audit;
import dev.readproof.text.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the tables with the tenant column that are not known to show one tenant's rows only. */
final class TenantGaps {
  private static final String QUERY =
      Audit.with("reach", "views", "row-security-gaps")
          + Resources.read(TenantGaps.class, "tenant-tables.sql");

  /** The answer of {@code tenant-tables.sql}. */
  public record Answer(List<Condition> conditions, List<Table> tables, List<Function> functions) {}

  /** {@code column} is null for a parent that lacks the tenant column of its children. */
  public record Condition(String text, @Nullable String column) {}

  public record Table(long oid, boolean secured, List<RowPolicy> policies) {}

  /** {@code condition} is an index into the answer's list. */
  public record RowPolicy(String name, boolean permissive, int condition) {}

  public record Function(String schema, String name, String body) {}

  private TenantGaps() {}

  /** Why each such table is one, by its oid. */
  static Map<Long, String> read(CatalogSource source, ResolvedPolicy policy) {
    Map<Long, String> gaps = new HashMap<>();
    Tenant tenant = policy.written().tenant();
    if (tenant == null) {
      return gaps;
    }
    List<String> params =
        List.of(
            policy.written().role(), Json.write(policy.tenantColumns()), tenant.setting(), "[]");
    Answer answer = Json.read(Answer.class, source.read(QUERY, params));
    List<Boolean> confining = confining(answer, tenant.setting());
    for (Table table : answer.tables()) {
      // Permissive policies add rows to each other's, and each restrictive one cuts the sum.
      List<String> open =
          table.policies().stream()
              .filter(each -> each.permissive() && !confining.get(each.condition()))
              .map(RowPolicy::name)
              .sorted()
              .toList();
      boolean restricted =
          table.policies().stream()
              .anyMatch(each -> !each.permissive() && confining.get(each.condition()));
      if (!table.secured()) {
        gaps.put(table.oid(), "holds tenants' rows and has no row-level security");
      } else if (!open.isEmpty() && !restricted) {
        gaps.put(
            table.oid(),
            "has the row-level policy %s, whose condition is not known to require %s = current_setting('%s')"
                .formatted(open.get(0), tenant.column().text(), tenant.setting()));
      }
    }
    return gaps;
  }

  private static List<Boolean> confining(Answer answer, String setting) {
    Set<List<String>> functions =
        answer.functions().stream()
            .filter(each -> TenantCondition.returnsSetting(each.body(), setting))
            .map(each -> List.of(each.schema(), each.name()))
            .collect(toSet());
    return answer.conditions().stream()
        .map(
            each ->
                each.column() != null
                    && TenantCondition.keepsToTenant(
                        each.text(), each.column(), setting, functions))
        .toList();
  }
}
