package dev.readproof.layers.ast.facts;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The catalog as one judgement sees it. It notes each answer used, so that all can be confirmed.
 */
public final class Facts {
  final Map<Lookup, LookupResult> used = new HashMap<>();

  private final FactCache cache;
  private final FactSource source;
  private final Set<Lookup> missing = new LinkedHashSet<>();

  public Facts(FactCache cache, FactSource source) {
    this.cache = cache;
    this.source = source;
  }

  /** The rows that answer a question. There are none for now if it has yet to be read. */
  @SuppressWarnings("unchecked") // An answer's rows are read as its question's type.
  public <T> List<T> ask(Question<T> question, Object... key) {
    Lookup lookup = new Lookup(question, List.of(key));
    LookupResult answer = cache.answers.get(lookup);
    if (answer == null) {
      missing.add(lookup);
      return List.of();
    }
    // Another call may have read it again meanwhile, but one judgement must see one answer.
    LookupResult earlier = used.putIfAbsent(lookup, answer);
    return (List<T>) (earlier == null ? answer : earlier).rows();
  }

  /**
   * Repeats a judgement until it has asked nothing that was yet to be read. Each round reads all
   * that was missing in one round trip, and so gets one definition deeper.
   */
  public <T> T settle(Supplier<T> judgement) {
    while (true) {
      used.clear();
      T verdict = judgement.get();
      if (missing.isEmpty()) {
        return verdict;
      }
      cache.add(source.read(List.copyOf(missing)));
      missing.clear();
    }
  }
}
