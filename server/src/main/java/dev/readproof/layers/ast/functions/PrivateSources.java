package dev.readproof.layers.ast.functions;

import static dev.readproof.layers.ast.functions.Hazard.Problem.COUNTS_ROWS;
import static dev.readproof.layers.ast.functions.Hazard.Problem.OTHERS_SQL;
import static dev.readproof.layers.ast.functions.Hazard.Problem.RAW_STATISTICS;
import static dev.readproof.layers.ast.functions.Hazard.Problem.SECRET_SAMPLE;
import static dev.readproof.layers.ast.functions.Hazard.Problem.SECRET_SETTING;
import static dev.readproof.layers.ast.functions.Hazard.Problem.STORED_SECRET;
import static dev.readproof.layers.ast.functions.Hazard.Problem.TOAST_DATA;

import dev.readproof.layers.ast.facts.CatalogObject;
import dev.readproof.layers.ast.facts.FunctionFacts;
import dev.readproof.layers.ast.functions.Hazard.Problem;
import dev.readproof.sql.Keywords;
import dev.readproof.sql.SqlText;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The system's relations and functions that show what docs/privacy.md says is never shown. */
final class PrivateSources {
  /** The columns of a relation that hold private data, and the kind of that data. */
  record Columns(Problem problem, Set<String> names) {}

  /** The one relation here that is not built in. Its extension has the same name. */
  static final String STATEMENTS = "pg_stat_statements";

  private static final Map<String, Columns> RELATIONS = new HashMap<>();
  private static final Columns TOAST = new Columns(TOAST_DATA, Set.of("chunk_data"));

  static {
    add(OTHERS_SQL, "pg_stat_activity " + STATEMENTS, "query");
    add(OTHERS_SQL, "pg_prepared_statements pg_cursors", "statement");
    add(OTHERS_SQL, "pg_backend_memory_contexts", "ident");
    add(STORED_SECRET, "pg_authid", "rolpassword");
    add(STORED_SECRET, "pg_shadow", "passwd");
    add(STORED_SECRET, "pg_subscription", "subconninfo");
    add(STORED_SECRET, "pg_user_mapping pg_user_mappings _pg_user_mappings", "umoptions");
    add(STORED_SECRET, "pg_foreign_server _pg_foreign_servers", "srvoptions");
    add(STORED_SECRET, "pg_foreign_data_wrapper _pg_foreign_data_wrappers", "fdwoptions");
    add(STORED_SECRET, "pg_foreign_table _pg_foreign_tables", "ftoptions");
    add(STORED_SECRET, "user_mapping_options foreign_server_options", "option_value");
    add(STORED_SECRET, "foreign_data_wrapper_options foreign_table_options", "option_value");
    add(STORED_SECRET, "pg_hba_file_rules", "options");
    add(STORED_SECRET, "pg_file_settings", "setting");
    add(SECRET_SETTING, "pg_settings", "setting reset_val");
    add(
        SECRET_SAMPLE,
        "pg_stats",
        """
        most_common_vals most_common_freqs histogram_bounds most_common_elems most_common_elem_freqs
        elem_count_histogram range_length_histogram range_bounds_histogram""");
    add(
        RAW_STATISTICS,
        "pg_statistic",
        """
        stavalues1 stavalues2 stavalues3 stavalues4 stavalues5
        stanumbers1 stanumbers2 stanumbers3 stanumbers4 stanumbers5""");
    add(RAW_STATISTICS, "pg_statistic_ext_data", "stxdmcv stxdexpr");
    add(
        COUNTS_ROWS,
        "pg_stat_xact_all_tables pg_stat_xact_user_tables pg_stat_xact_sys_tables",
        "seq_scan seq_tup_read idx_scan idx_tup_fetch");
    add(COUNTS_ROWS, "pg_stat_xact_user_functions", "calls total_time self_time");
  }

  /** An SQL array of {@code relation.column}. ANALYZE samples the catalogs too. */
  static final String STORED_SECRETS =
      SqlText.array(
          RELATIONS.entrySet().stream()
              .filter(it -> it.getValue().problem() == STORED_SECRET)
              .flatMap(it -> it.getValue().names().stream().map(name -> it.getKey() + "." + name))
              .sorted()
              .toList());

  private static final Map<String, Problem> BUILT_INS =
      Map.of(
          "pg_stat_get_activity", OTHERS_SQL,
          "pg_stat_get_backend_activity", OTHERS_SQL,
          "pg_prepared_statement", OTHERS_SQL,
          "pg_cursor", OTHERS_SQL,
          "pg_get_backend_memory_contexts", OTHERS_SQL,
          "pg_hba_file_rules", STORED_SECRET,
          "pg_show_all_file_settings", STORED_SECRET,
          "pg_show_all_settings", SECRET_SETTING,
          "current_setting", SECRET_SETTING);

  /** Those that count writes are left out, since they are always 0 here. */
  private static final Pattern READ_COUNTER =
      Pattern.compile("pg_stat_get_xact_(?:blocks_|function_|numscans|tuples_(?:fetch|return))");

  /** No review covers these, so their names must do: a function's, or that of its library. */
  private static final Pattern OTHER_MONITOR =
      Pattern.compile(
          "pg_(?:stat_monitor|stat_plans|qualstats|store_plans|show_plans|query_state)|pgsentinel"
              + "|(?:aurora|citus)_(?:\\w+_)?stat_(?:activity|statements|plans)");

  private PrivateSources() {}

  private static void add(Problem problem, String relations, String columns) {
    Keywords.words(relations)
        .forEach(name -> RELATIONS.put(name, new Columns(problem, Keywords.words(columns))));
  }

  /** A user's own relation may be named {@link #STATEMENTS}, which the caller must rule out. */
  static @Nullable Columns of(CatalogObject relation) {
    if (relation.schema().startsWith("pg_toast")) {
      return TOAST;
    }
    return relation.builtIn() || relation.name().equals(STATEMENTS)
        ? RELATIONS.get(relation.name())
        : null;
  }

  /** What a function shows, unless a review says so. */
  static @Nullable Problem of(FunctionFacts function) {
    String name = function.subject().name();
    Problem problem = function.subject().builtIn() ? BUILT_INS.get(name) : null;
    if (problem != null || Body.isReadable(function)) {
      return problem;
    }
    if (name.startsWith("pg_stat_get_xact_")) {
      return READ_COUNTER.matcher(name).lookingAt() ? COUNTS_ROWS : null;
    }
    String library = function.code().library();
    return OTHER_MONITOR.matcher(name).lookingAt()
            || (library != null && OTHER_MONITOR.matcher(library).lookingAt())
        ? OTHERS_SQL
        : null;
  }

  /** Whether a text, read as the name of a relation or a schema, could lead to one of these. */
  static boolean mayBeNamedBy(String text) {
    String folded = SqlText.folded(text).replace('İ', 'i');
    // A number would be taken for an oid.
    return folded.chars().noneMatch(Character::isLetter)
        || Stream.concat(
                Stream.of("pg_catalog", "information_schema", "pg_toast"),
                RELATIONS.keySet().stream())
            .anyMatch(folded::contains);
  }
}
