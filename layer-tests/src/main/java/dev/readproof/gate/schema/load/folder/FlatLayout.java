package dev.readproof.gate.schema.load.folder;

import dev.readproof.gate.schema.load.LoadFailure;
import dev.readproof.gate.schema.load.script.Script;
import dev.readproof.gate.schema.load.script.ScriptFile;
import dev.readproof.gate.schema.load.script.ScriptReader;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbered files side by side. Many tools have this layout, and they sort it in two ways. */
final class FlatLayout {
  private static final Pattern NUMBERED = Pattern.compile("(\\D*)(\\d+).*", Pattern.DOTALL);
  private static final Pattern SKIPPED_BY_SUPABASE = Pattern.compile("\\d{14}_init\\.sql");
  private static final String SUPABASE_RUNS_INIT_FROM = "20211209000000";
  private static final Comparator<String> AS_TEXT = Comparator.naturalOrder();

  /** To a tool that knows dotted versions, 1_a.sql comes before 1.1_b.sql. */
  private static final Comparator<String> AS_VERSIONS =
      Comparator.comparing(name -> name.replaceFirst("\\d+(\\.\\d+)*", "$0 "), NaturalOrder.NAMES);

  private final Folder folder;

  private FlatLayout(Folder folder) {
    this.folder = folder;
  }

  static Layout of(Folder folder, ScriptReader reader) {
    FlatLayout flat = new FlatLayout(folder);
    List<Path> numbered = folder.matching("\\d[^/]*\\.sql");
    return flat.layout(numbered.isEmpty() ? flat.notIncluded(reader) : numbered);
  }

  /** Without numbers in front, a file that another takes in is a part of that one. */
  private List<Path> notIncluded(ScriptReader reader) {
    List<Path> files = folder.matching("[^/]+\\.sql");
    Set<String> included = new HashSet<>();
    try {
      for (Path file : files) {
        reader
            .read(file, ScriptFile.read(file))
            .included()
            .forEach(part -> included.add(Script.nameOf(part)));
      }
    } catch (LoadFailure e) {
      throw files.size() == 1 ? e : unordered();
    }
    return files.stream().filter(file -> !included.contains(Script.nameOf(file))).toList();
  }

  private Layout layout(List<Path> files) {
    if (files.size() > 1 && !shareAPrefix(files)) {
      throw unordered();
    }
    List<Path> undoing = UndoFiles.among(files, folder);
    List<Path> forward = files.stream().filter(file -> !undoing.contains(file)).toList();
    MigrationTool tool = toolOf(forward);
    Orders orders = new Orders(folder, tool);
    if (tool != MigrationTool.UNKNOWN && tool != MigrationTool.SQL_MIGRATE) {
      boolean runsEveryFile = tool == MigrationTool.DBMATE || tool == MigrationTool.SUPABASE;
      orders.requireDistinct(runsEveryFile ? files : forward, FlatLayout::number);
    }
    List<Path> order =
        switch (tool) {
          case DBMATE -> orders.sorted(forward, AS_TEXT);
          case SUPABASE -> runBySupabase(orders.sorted(forward, AS_TEXT));
          case UNKNOWN -> inTheOnlyOrder(forward, orders);
          case GOOSE, SQLX -> orders.sorted(withUnderscore(forward), NaturalOrder.NAMES);
          default -> orders.sorted(forward, NaturalOrder.NAMES);
        };
    return new Layout(tool, order)
        .passingOver(undoing, Layout.UNDOES)
        .passingOver(folder.matching("(?i)" + UndoFiles.WORD + "s?/.*\\.sql"), Layout.UNDOES);
  }

  private MigrationTool toolOf(List<Path> files) {
    List<String> texts = files.stream().map(ScriptFile::read).toList();
    boolean sqlx = texts.stream().anyMatch(text -> text.contains("_sqlx_migrations"));
    long paired =
        files.stream().filter(file -> Folder.name(file).matches("\\d+_.*\\.up\\.sql")).count();
    if (paired > 0 && paired < files.size()) {
      throw folder.unsure(
          MigrationTool.UNKNOWN,
          "Only some names end in .up.sql, and tools differ on whether the rest run.");
    }
    if (paired > 0) {
      return sqlx ? MigrationTool.SQLX : MigrationTool.GOLANG_MIGRATE;
    }
    MigrationTool marked = Markers.toolOf(texts, folder);
    if (marked != MigrationTool.UNKNOWN) {
      return marked;
    }
    return SupabaseFolder.holdsMigrations(folder.path())
        ? MigrationTool.SUPABASE
        : sqlx ? MigrationTool.SQLX : MigrationTool.UNKNOWN;
  }

  /**
   * The order by number, if a tool that sorts as text would agree with it. No such tool is in use
   * where it would run 10_b.sql before 1_a.sql, the first migration of all.
   */
  private static List<Path> inTheOnlyOrder(List<Path> files, Orders orders) {
    List<Path> order = orders.sorted(files, NaturalOrder.NAMES);
    orders.requireSame(order, AS_VERSIONS);
    boolean textCannotWork =
        order.size() > 1
            && number(order.get(0)).equals(BigInteger.ONE)
            && !number(orders.sorted(files, AS_TEXT).get(0)).equals(BigInteger.ONE);
    if (!textCannotWork) {
      orders.requireSame(order, AS_TEXT);
      orders.requireSame(order, String.CASE_INSENSITIVE_ORDER);
    }
    return order;
  }

  /** Supabase skips a first migration that its earliest releases wrote. */
  private static List<Path> runBySupabase(List<Path> files) {
    String first = files.isEmpty() ? "" : Folder.name(files.get(0));
    boolean skipped =
        SKIPPED_BY_SUPABASE.matcher(first).matches()
            && first.compareTo(SUPABASE_RUNS_INIT_FROM) < 0;
    return withUnderscore(files.subList(skipped ? 1 : 0, files.size()));
  }

  private static List<Path> withUnderscore(List<Path> files) {
    return files.stream().filter(file -> Folder.name(file).matches("\\d+_.*")).toList();
  }

  private static boolean shareAPrefix(List<Path> files) {
    Set<String> prefixes = new HashSet<>();
    for (Path file : files) {
      Matcher name = NUMBERED.matcher(Folder.name(file));
      if (!name.matches()) {
        return false;
      }
      prefixes.add(name.group(1));
    }
    return prefixes.size() == 1;
  }

  /** The first number in the file's name, or 0. */
  static BigInteger number(Path file) {
    Matcher name = NUMBERED.matcher(Folder.name(file));
    return name.matches() ? new BigInteger(name.group(2)) : BigInteger.ZERO;
  }

  private LoadFailure unordered() {
    return folder.unsure(
        MigrationTool.UNKNOWN,
        "The names in %s do not say in what order the files run. You can give each file its own --schema."
            .formatted(Script.nameOf(folder.path())));
  }
}
