package dev.readproof.layers.ast.facts;

import java.util.List;

/** A question with its key. It is no record, as a record's {@code equals} is slow to start. */
public final class Lookup {
  public final Question<?> question;
  public final List<?> key;
  private final int hash;

  Lookup(Question<?> question, List<?> key) {
    this.question = question;
    this.key = key;
    hash = 31 * question.hashCode() + key.hashCode();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Lookup lookup && question == lookup.question && key.equals(lookup.key);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
