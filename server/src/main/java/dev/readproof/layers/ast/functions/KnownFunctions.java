package dev.readproof.layers.ast.functions;

import static dev.readproof.sql.Keywords.words;
import static java.util.Map.entry;

import dev.readproof.layers.ast.functions.Facts.Function;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions for which volatility gives the wrong answer. */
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

  private static final Map<String, Set<String>> HARMLESS_BY_EXTENSION =
      Map.ofEntries(
          entry(
              "pgcrypto",
              words(
                  """
                  gen_random_bytes gen_random_uuid gen_salt fips_mode pgp_pub_encrypt
                  pgp_pub_encrypt_bytea pgp_sym_encrypt pgp_sym_encrypt_bytea""")),
          entry("uuid-ossp", words("uuid_generate_v1 uuid_generate_v1mc uuid_generate_v4")),
          entry("tablefunc", words("normal_rand")),
          entry("pg_stat_statements", words("pg_stat_statements pg_stat_statements_info")),
          entry(
              "pgstattuple",
              words(
                  """
                  pg_relpages pgstatginindex pgstathashindex pgstatindex pgstattuple
                  pgstattuple_approx""")),
          entry(
              "pg_buffercache",
              words(
                  """
                  pg_buffercache_numa_pages pg_buffercache_os_pages pg_buffercache_pages
                  pg_buffercache_summary pg_buffercache_usage_counts""")),
          entry("pg_freespacemap", words("pg_freespace")),
          entry(
              "pg_visibility", words("pg_visibility pg_visibility_map pg_visibility_map_summary")),
          entry("pgrowlocks", words("pgrowlocks")),
          entry(
              "sslinfo",
              words(
                  """
                  ssl_cipher ssl_client_cert_present ssl_client_dn ssl_client_dn_field
                  ssl_client_serial ssl_extension_info ssl_is_used ssl_issuer_dn ssl_issuer_field
                  ssl_version""")),
          entry("postgis", words("st_clusterkmeans st_generatepoints st_symmetricdifference")),
          entry(
              "postgis_raster",
              words(
                  """
                  _st_asrasteragg_finalfn _st_asrasteragg_transfn st_rotation st_setbandnodatavalue
                  st_setvalue""")),
          // Overloads of PostGIS's own names, and the cast that they rest on.
          entry("postgis_topology", words("equals geometry st_simplify st_srid")));

  private static final Set<String> USE_TRANSACTION_ID = words("txid_current pg_current_xact_id");

  /** These read relations that a value names, so they may reach any view or policy. */
  static final Set<String> READ_ANY_RELATION =
      words(
          """
          table_to_xml table_to_xml_and_xmlschema schema_to_xml schema_to_xml_and_xmlschema
          database_to_xml database_to_xml_and_xmlschema""");

  /** These make a value of a type that another value names, so they may run any domain's check. */
  static final Set<String> MAKE_ANY_TYPE =
      words(
          """
          pg_input_is_valid pg_input_error_info domain_in array_in record_in range_in
          multirange_in fmgr_sql_validator""");

  /** By C symbol, since users declare these again under names of their own. */
  private static final Set<String> RUN_SQL_TEXT =
      words(
          """
          crosstab crosstab_hash connectby_text connectby_text_serial xpath_table dblink_record
          dblink_exec dblink_open dblink_send_query pgis_tablefromflatgeobuf""");

  static final String RUNS_SQL_TEXT = "runs SQL that it is given or builds as text";

  private KnownFunctions() {}

  /** The built-ins that the facts must list although they are not VOLATILE. */
  public static Set<String> stableBuiltInsOfNote() {
    Set<String> names = new HashSet<>(USE_TRANSACTION_ID);
    names.addAll(READ_ANY_RELATION);
    names.addAll(MAKE_ANY_TYPE);
    return names;
  }

  /** A name alone is never enough: a user's overload of it is no built-in and in no extension. */
  static boolean isHarmless(Function function) {
    String name = function.subject().name();
    if (function.builtIn()) {
      return HARMLESS_BUILT_INS.contains(name);
    }
    String extension = function.extension();
    return extension != null
        && HARMLESS_BY_EXTENSION.getOrDefault(extension, Set.of()).contains(name);
  }

  /** The effect that a function is known to have, whatever it is declared to be. */
  static @Nullable String effect(Function function) {
    if (function.builtIn() && USE_TRANSACTION_ID.contains(function.subject().name())) {
      return "uses up a transaction id";
    }
    // The extension isn declared isn_weak(boolean) IMMUTABLE up to PostgreSQL 17.
    if (function.source().equals("accept_weak_input")) {
      return "changes how its connection reads later input";
    }
    return RUN_SQL_TEXT.contains(function.source()) ? RUNS_SQL_TEXT : null;
  }
}
