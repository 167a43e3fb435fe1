package dev.readproof.privileges.visibility;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.catalog.Scope;
import dev.readproof.catalog.Scope.ColumnName;
import dev.readproof.catalog.Scope.Member;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A login's policy with each name found in one database.
 *
 * @param revealed columns to grant although they are named like credentials
 * @param tenantColumns the tenant column as tables spell it: one name, unless they differ in case
 * @param functions each entry of the policy, with the function that it names
 */
public record ResolvedPolicy(
    LoginPolicy written,
    Scope scope,
    Set<ColumnName> revealed,
    List<String> tenantColumns,
    Map<AllowedFunction, Member> functions) {

  /** Throws IllegalArgumentException if a name matches nothing, as a typo would hide nothing. */
  public static ResolvedPolicy of(CatalogSource source, LoginPolicy policy) {
    CatalogNames names = CatalogNames.read(source, policy);
    Set<String> schemas = new LinkedHashSet<>();
    Set<Member> relations = new LinkedHashSet<>();
    for (PolicyName name : policy.read()) {
      if (name.isWildcard()) {
        schemas.add(names.schema(name.qualifier()));
      } else {
        relations.add(names.relation(name));
      }
    }
    Map<AllowedFunction, Member> functions = new LinkedHashMap<>();
    policy.functions().forEach(each -> functions.put(each, names.function(each.name())));
    Set<ColumnName> withheld = names.columns(policy.withhold());
    return new ResolvedPolicy(
        policy,
        new Scope(schemas, relations, withheld, Set.copyOf(functions.values())),
        names.columns(policy.reveal()),
        tenantColumns(names, policy.tenant()),
        functions);
  }

  private static List<String> tenantColumns(CatalogNames names, @Nullable Tenant tenant) {
    return tenant == null ? List.of() : names.columnsAnywhere(tenant.column());
  }

  /** Whether the policy lets the login read this relation. */
  public boolean opens(Member relation) {
    return scope.schemas().contains(relation.schema()) || scope.relations().contains(relation);
  }
}
