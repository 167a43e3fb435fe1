package dev.readproof.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One schema or all of them at a glance. */
public record Overview(
    TableListing listing,
    List<Schema> schemas,
    List<String> extensions,
    List<EnumType> enums,
    List<Referenced> referenced,
    List<Warning> warnings) {

  /** A schema, by its name as stored. */
  public record Schema(String name, @Nullable String comment) {}

  /** An enum and its labels in order. */
  public record EnumType(String name, List<String> values) {}

  /** A table, and how many foreign keys of other tables lead to it. */
  public record Referenced(String table, int keys) {}

  /** A health rule and all that it is broken on. */
  public record Warning(String rule, List<String> on) {}
}
