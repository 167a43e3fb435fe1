package dev.readproof.catalog;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source on which every query sees only a scope's part of the catalog.
 *
 * @param borrowedLogin whether the queries run as another login than the policy's, whose grants
 *     therefore close nothing
 */
public record ScopedSource(CatalogSource source, Scope scope, boolean borrowedLogin)
    implements CatalogSource {

  @Override
  public String read(String sql, List<@Nullable String> params) {
    List<@Nullable String> all = new ArrayList<>(params);
    all.add(ScopeParameter.of(scope));
    all.add(Boolean.toString(borrowedLogin));
    return source.read(ScopedQuery.of(sql, params.size()), all);
  }

  @Override
  public boolean isScoped() {
    return true;
  }
}
