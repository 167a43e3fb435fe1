package dev.readproof.gate.schema.load;

import dev.readproof.gate.model.Location;
import dev.readproof.gate.schema.load.script.Script;
import dev.readproof.gate.schema.load.script.ScriptStep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Points a finding at the statement most likely to be its cause. It goes by words alone, which
 * decides where an annotation stands and never a verdict.
 */
public final class Origins {
  private static final Pattern RELEVANT = ScriptStep.pattern("GRANT\\b|CREATE\\b|ALTER\\b");
  private static final Pattern WHOLESALE =
      ScriptStep.pattern("GRANT\\b.*\\bON ALL\\b|ALTER DEFAULT\\b");
  private static final Pattern ROUTINE =
      ScriptStep.pattern("CREATE (?:OR REPLACE )?(?:FUNCTION|PROCEDURE|AGGREGATE) ([^(]+)");
  private static final Pattern VIEW =
      ScriptStep.pattern(
          "(?:CREATE (?:OR REPLACE )?(?:MATERIALIZED |RECURSIVE )?|ALTER )VIEW (?:IF (?:NOT )?EXISTS )?"
              + "((?:\"[^\"]*\"|[^\\s(\"])+)(?!.*\\bOWNER TO\\b)[\\s(]");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$]+");
  private static final int HEAD_OF_A_DEFINITION = 200;
  private static final Set<String> PRIVILEGES =
      words("insert update delete truncate references trigger maintain usage create execute owner");

  private record Statement(Set<String> words, boolean listsColumns, Location location) {}

  private final Map<String, List<Statement>> byWord = new HashMap<>();
  private final List<Statement> wholesale = new ArrayList<>();
  private final Map<String, Location> routines = new HashMap<>();
  private final Map<String, Location> views = new HashMap<>();
  private final Location fallback;

  Origins(List<Script> scripts) {
    // With --migrate there may be no file at all.
    fallback = new Location(scripts.isEmpty() ? "." : scripts.get(scripts.size() - 1).name(), 1);
    scripts.stream().flatMap(script -> script.steps().stream()).forEach(this::add);
  }

  private void add(ScriptStep step) {
    Matcher routine = ROUTINE.matcher(step.text());
    if (routine.lookingAt()) {
      routines.put(plainName(routine.group(1)), step.location());
    }
    Matcher view = VIEW.matcher(step.text());
    if (view.lookingAt()) {
      views.put(plainName(view.group(1)), step.location());
    }
    if (step.startsWith(RELEVANT)) {
      String text = step.text();
      boolean whole = text.regionMatches(true, 0, "GRANT", 0, 5);
      String head =
          whole
              ? text
              : text.substring(0, Math.min(text.length(), HEAD_OF_A_DEFINITION))
                  .split("\\(", -1)[0];
      Statement statement = new Statement(words(head), head.contains("("), step.location());
      if (step.startsWith(WHOLESALE)) {
        wholesale.add(statement);
      }
      statement.words.forEach(
          word -> byWord.computeIfAbsent(word, key -> new ArrayList<>()).add(statement));
    }
  }

  /** Where {@code object}, a name as SQL spells it, is first mentioned. */
  public Location definition(String object) {
    List<Statement> naming = naming(object);
    return naming.isEmpty() ? fallback : naming.get(0).location;
  }

  /** The last CREATE of the routine {@code object}, with its schema or without. */
  public Location routine(String object) {
    return among(routines, object);
  }

  /** The last CREATE or ALTER of the view {@code object}. */
  public Location view(String object) {
    return among(views, object);
  }

  private Location among(Map<String, Location> definitions, String object) {
    String name = plainName(object);
    return Optional.ofNullable(definitions.get(name))
        .or(() -> Optional.ofNullable(definitions.get(name.substring(name.indexOf('.') + 1))))
        .orElseGet(() -> definition(object));
  }

  /** Where the right to read {@code object}, or that column of it, was last given. */
  public Location readGrant(String object, @Nullable String column) {
    Predicate<Set<String>> opens =
        words -> words.contains("grant") && (words.contains("select") || words.contains("all"));
    List<Statement> onIt = new ArrayList<>(naming(object));
    onIt.removeIf(
        each -> column != null && each.listsColumns && !each.words.containsAll(words(column)));
    return last(onIt, opens)
        .or(() -> last(wholesale, opens.and(words -> words.contains("tables"))))
        .orElseGet(() -> definition(object));
  }

  /** The last statement about the row-level security of the table {@code object}. */
  public Location rowSecurity(String object) {
    return last(
            naming(object),
            words -> words.contains("policy") || words.containsAll(words("row level security")))
        .orElseGet(() -> definition(object));
  }

  private static String plainName(String spelled) {
    return spelled.replaceAll("(?s)\\(.*|[\"\\s]", "").toLowerCase(Locale.ROOT);
  }

  /** Where a privilege that {@code description} names was last given on {@code object}. */
  public Location grant(String object, String description) {
    Set<String> privileges = words(description);
    privileges.retainAll(PRIVILEGES);
    Predicate<Set<String>> giving = words -> gives(words, privileges);
    return last(naming(object), giving)
        .or(() -> last(wholesale, giving))
        .orElseGet(() -> definition(object));
  }

  private static Optional<Location> last(
      List<Statement> statements, Predicate<Set<String>> wanted) {
    return statements.stream()
        .filter(statement -> wanted.test(statement.words))
        .reduce((earlier, later) -> later)
        .map(Statement::location);
  }

  private static boolean gives(Set<String> words, Set<String> privileges) {
    if (!words.contains("grant")) {
      return words.contains("owner") && privileges.contains("owner");
    }
    return privileges.stream().anyMatch(words::contains)
        || (words.contains("all") && !words.contains("select"));
  }

  private List<Statement> naming(String object) {
    String name = object.split("\\(", -1)[0];
    Set<String> words = words(name.substring(name.indexOf('.') + 1).split("\\.", -1)[0]);
    List<Statement> fewest =
        words.stream()
            .map(word -> byWord.getOrDefault(word, List.of()))
            .min(Comparator.comparingInt(List::size))
            .orElse(List.of());
    return fewest.stream().filter(statement -> statement.words.containsAll(words)).toList();
  }

  private static Set<String> words(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toCollection(HashSet::new));
  }
}
