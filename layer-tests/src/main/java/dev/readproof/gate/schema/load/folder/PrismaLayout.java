package dev.readproof.gate.schema.load.folder;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A folder for each migration, which holds {@code migration.sql}. Prisma sorts them as text. */
final class PrismaLayout {
  /** Prisma has sorted by bytes and by locale, in which punctuation comes before the digits. */
  private static final Comparator<String> BY_LOCALE =
      Comparator.comparing(
          path -> path.toLowerCase(Locale.ROOT).replace('/', ' ').replace('_', '!'));

  private PrismaLayout() {}

  static Optional<Layout> of(Folder folder) {
    List<Path> files = folder.matching("[^/]+/migration\\.sql");
    if (files.isEmpty()) {
      return Optional.empty();
    }
    Orders orders = new Orders(folder, MigrationTool.PRISMA);
    List<Path> order = orders.sorted(files, Comparator.comparing(path -> path.replace('/', ' ')));
    orders.requireSame(order, BY_LOCALE);
    if (!folder.has("migration_lock\\.toml")) {
      orders.requireSame(order, NaturalOrder.NAMES);
    }
    return Optional.of(
        new Layout(MigrationTool.PRISMA, order)
            .passingOver(folder.matching("[^/]+/(down|rollback)\\.sql"), Layout.UNDOES)
            .passingOver(
                folder.matching("migration_lock\\.toml|[^/]+/snapshot\\.json"), Strays.NO_SQL));
  }
}
