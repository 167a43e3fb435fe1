package dev.readproof.layers.ast.facts;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Answers read earlier, which may be out of date. It is replaced whole, never edited. */
public final class FactCache {
  private static final long MAX_SIZE = 16_000_000;

  final Map<Lookup, LookupResult> answers = new ConcurrentHashMap<>();
  private final AtomicLong size = new AtomicLong();

  void add(Map<Lookup, LookupResult> read) {
    answers.putAll(read);
    for (LookupResult answer : read.values()) {
      size.addAndGet(answer.size());
    }
  }

  public boolean isFull() {
    return size.get() > MAX_SIZE;
  }
}
