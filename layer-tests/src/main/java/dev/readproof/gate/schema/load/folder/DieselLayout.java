package dev.readproof.gate.schema.load.folder;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A folder for each migration, which holds {@code up.sql}. Diesel sorts their versions as text. */
final class DieselLayout {
  /** Other tools have the same layout and sort by number, but none of them has these names. */
  private static final String ONLY_DIESEL =
      "(\\d{4}-\\d\\d-\\d\\d-[^/]*|0+_diesel_initial_setup)/up\\.sql";

  private DieselLayout() {}

  static Optional<Layout> of(Folder folder) {
    List<Path> files = folder.matching("\\d[^/]*/up\\.sql");
    if (files.isEmpty()) {
      return Optional.empty();
    }
    Orders orders = new Orders(folder, MigrationTool.DIESEL);
    orders.requireDistinct(files, file -> version(folder.relative(file)));
    List<Path> order = orders.sorted(files, Comparator.comparing(DieselLayout::version));
    if (!folder.has(ONLY_DIESEL)) {
      orders.requireSame(order, NaturalOrder.NAMES);
    }
    return Optional.of(
        new Layout(MigrationTool.DIESEL, order)
            .passingOver(folder.matching("[^/]+/down\\.sql"), Layout.UNDOES)
            .passingOver(folder.matching("[^/]+/metadata\\.toml"), Strays.NO_SQL));
  }

  /** All before the first underscore, without its dashes. */
  static String version(String name) {
    return name.split("[_/]", -1)[0].replace("-", "");
  }
}
