package dev.readproof.layers.ast.facts;

import java.util.List;
import java.util.Map;

/** Where answers come from. */
public interface FactSource {
  /** An answer for each of the lookups. */
  Map<Lookup, LookupResult> read(List<Lookup> lookups);
}
