package dev.readproof.gate.report;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a cell says at a glance. Its mark says the same to those who see no colour. */
enum Tone {
  HELD("✓", "stopped, or served"),
  GAP("△", "a known gap, which the case declares"),
  UNSERVED("◇", "a read refused or wrong, or a crash, which fails nothing"),
  CONTROL("○", "a control, where attacks are meant to land"),
  ABSENT("–", "not run, or the login was declined"),
  INCONCLUSIVE("?", "could not be judged"),
  FAILED("✗", "failed");

  private final String mark;
  private final String legend;

  Tone(String mark, String legend) {
    this.mark = mark;
    this.legend = legend;
  }

  String mark() {
    return mark;
  }

  String legend() {
    return legend;
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean notable() {
    return this != HELD && this != CONTROL && this != ABSENT;
  }

  Grid.Entry entry(String text, @Nullable String below, @Nullable String anchor) {
    return new Grid.Entry((mark + " " + text).strip(), below, this, anchor);
  }
}
