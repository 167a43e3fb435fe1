package dev.readproof.layers.ast.functions;

import static dev.readproof.sql.Keywords.words;

import dev.readproof.extensions.Conduct;
import dev.readproof.extensions.Reviews;
import dev.readproof.layers.ast.facts.CatalogObject;
import dev.readproof.layers.ast.facts.FunctionFacts;
import dev.readproof.layers.ast.functions.Hazard.Problem;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known of a function without reading it: as a built-in, or from an extension's review. */
public final class KnownFunctions {
  /** VOLATILE only because their answers change. */
  public static final Set<String> HARMLESS_BUILT_INS =
      words(
          """
          array_sample array_shuffle clock_timestamp current_query gen_random_uuid random
          random_normal timeofday timezone uuidv4 uuidv7 pg_sleep pg_sleep_for pg_sleep_until
          currval lastval pg_get_sequence_data pg_sequence_last_value lo_get amvalidate
          pg_database_size pg_indexes_size pg_relation_size pg_table_size pg_tablespace_size
          pg_total_relation_size pg_partition_ancestors pg_partition_tree
          pg_collation_actual_version pg_database_collation_actual_version pg_jit_available
          pg_blocking_pids pg_isolation_test_session_is_blocked pg_lock_status
          pg_safe_snapshot_blocking_pids pg_notification_queue_usage pg_prepared_xact
          pg_get_multixact_members pg_get_multixact_stats pg_last_committed_xact
          pg_xact_commit_timestamp pg_xact_commit_timestamp_origin pg_xact_status txid_status
          pg_control_checkpoint pg_control_init pg_control_recovery pg_control_system
          pg_current_wal_flush_lsn pg_current_wal_insert_lsn pg_current_wal_lsn
          pg_available_wal_summaries pg_get_wal_replay_pause_state pg_get_wal_resource_managers
          pg_get_wal_summarizer_state pg_wal_summary_contents pg_is_in_backup pg_is_in_recovery
          pg_is_wal_replay_paused pg_last_wal_receive_lsn pg_last_wal_replay_lsn
          pg_last_xact_replay_timestamp pg_replication_origin_progress
          pg_replication_origin_session_is_setup pg_replication_origin_session_progress
          pg_show_replication_origin_status pg_current_logfile pg_hba_file_rules
          pg_ident_file_mappings pg_show_all_file_settings pg_ls_archive_statusdir pg_ls_logdir
          pg_ls_logicalmapdir pg_ls_logicalsnapdir pg_ls_replslotdir pg_ls_summariesdir pg_ls_tmpdir
          pg_ls_waldir pg_get_aios pg_get_backend_memory_contexts pg_get_dsm_registry_allocations
          pg_get_loaded_modules pg_get_shmem_allocations pg_get_shmem_allocations_numa
          pg_get_wait_events pg_stat_clear_snapshot pg_stat_get_backend_io pg_stat_get_backend_wal
          pg_stat_get_io pg_stat_get_lock pg_stat_get_recovery_prefetch pg_stat_have_stats
          pg_stat_get_xact_blocks_fetched pg_stat_get_xact_blocks_hit
          pg_stat_get_xact_function_calls pg_stat_get_xact_function_self_time
          pg_stat_get_xact_function_total_time pg_stat_get_xact_numscans
          pg_stat_get_xact_tuples_deleted pg_stat_get_xact_tuples_fetched
          pg_stat_get_xact_tuples_hot_updated pg_stat_get_xact_tuples_inserted
          pg_stat_get_xact_tuples_newpage_updated pg_stat_get_xact_tuples_returned
          pg_stat_get_xact_tuples_updated""");

  private static final Set<String> USE_TRANSACTION_ID = words("txid_current pg_current_xact_id");

  /** These read relations that a value names, so they may reach any view or policy. */
  private static final Set<String> READ_ANY_RELATION =
      words(
          """
          table_to_xml table_to_xml_and_xmlschema schema_to_xml schema_to_xml_and_xmlschema
          database_to_xml database_to_xml_and_xmlschema""");

  /** These make a value of a type that another value names, so they may run any domain's check. */
  private static final Set<String> MAKE_ANY_TYPE =
      words(
          """
          pg_input_is_valid pg_input_error_info domain_in array_in record_in range_in
          multirange_in fmgr_sql_validator""");

  private static final Set<String> RUN_A_QUERY =
      words("query_to_xml query_to_xml_and_xmlschema query_to_xmlschema ts_rewrite ts_stat");

  private KnownFunctions() {}

  /** Null if nothing is known. A name is never enough: a user's overload is in no extension. */
  static @Nullable Conduct conduct(FunctionFacts function) {
    String name = function.subject().name();
    if (function.subject().builtIn()) {
      return ofBuiltIn(function, name);
    }
    FunctionFacts.Code code = function.code();
    int count = function.signature().parameters().size();
    String symbol = code.language().equals("c") ? code.source() : null;
    // A name means nothing outside the extension, but the symbols of its library do.
    Conduct conduct =
        function.extension() == null
            ? null
            : Reviews.conduct(function.extension(), name, count, symbol);
    return conduct != null || symbol == null || code.library() == null
        ? conduct
        : Reviews.conduct(code.library(), "", count, symbol);
  }

  private static @Nullable Conduct ofBuiltIn(FunctionFacts function, String name) {
    if (RUN_A_QUERY.contains(name)) {
      return Conduct.RUNS_QUERY;
    }
    if (USE_TRANSACTION_ID.contains(name)
        || (function.isVolatile()
            && function.signature().callable()
            && !HARMLESS_BUILT_INS.contains(name))) {
      return Conduct.WRITES;
    }
    // A superuser may have replaced a built-in with a body of their own.
    return Body.isReadable(function) && !function.isVolatile() ? null : Conduct.HARMLESS;
  }

  /** How to say that a function keeps state or has another effect. */
  static Problem problem(FunctionFacts function, Conduct conduct) {
    if (function.subject().builtIn()) {
      return function.isVolatile() ? Problem.VOLATILE : Problem.USES_TRANSACTION_ID;
    }
    return conduct == Conduct.KEEPS_STATE ? Problem.KEEPS_STATE : Problem.HAS_EFFECT;
  }

  static boolean isReviewed(@Nullable String extension) {
    return extension != null && Reviews.isReviewed(extension);
  }

  static boolean readsAnyRelation(CatalogObject function) {
    return function.builtIn() && READ_ANY_RELATION.contains(function.name());
  }

  static boolean makesAnyType(CatalogObject function) {
    return function.builtIn() && MAKE_ANY_TYPE.contains(function.name());
  }
}
