package dev.readproof.postgres;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Says where a setting of the login makes a result easy to misread, or unlike psql's. */
final class SettingNotes {
  private static final Set<String> WITH_DATES =
      Set.of("date", "timestamp", "timestamptz", "daterange", "tsrange", "tstzrange");

  private SettingNotes() {}

  static List<String> of(Session.Facts facts, Query query, List<Rows.Column> columns) {
    List<String> notes = new ArrayList<>();
    if (!facts.dateStyle().startsWith("ISO")
        && columns.stream().anyMatch(it -> WITH_DATES.contains(it.type().replace("_", "")))) {
      notes.add(
          "Dates are written in the DateStyle %s, and the time zone is %s."
              .formatted(facts.dateStyle(), facts.timeZone()));
    }
    if (facts.takesEscapes() && query.sql().indexOf('\\') >= 0) {
      notes.add(
          "This login has standard_conforming_strings off, but it is always on here:"
              + " a backslash is an escape only in E'...'.");
    }
    return notes;
  }
}
