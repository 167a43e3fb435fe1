package dev.readproof.catalog.supabase;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.catalog.Scope;
import dev.readproof.catalog.ScopedSource;
import dev.readproof.connection.Destination;
import dev.readproof.json.Json;
import dev.readproof.text.Resources;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Runs catalog SQL through the read-only endpoint of Supabase's Management API. */
public final class SupabaseCatalogSource implements CatalogSource {
  private final Destination.Supabase project;
  private final Duration timeout;
  private @Nullable ManagementApi api;

  public SupabaseCatalogSource(Destination.Supabase project) {
    this(project, Duration.ofSeconds(30));
  }

  /** With another limit on the time of one read, waits included. */
  public SupabaseCatalogSource(Destination.Supabase project, Duration timeout) {
    this.project = project;
    this.timeout = timeout;
  }

  @Override
  public String read(String sql, List<@Nullable String> params) {
    String select = sql.strip().replaceFirst(";$", "");
    String query = Resources.read(getClass(), "as-text.sql").replace("/* query */", select);
    String body = api().post(Json.write(Json.object("query", query, "parameters", params)));
    try {
      if (Json.read(body) instanceof List<?> rows
          && rows.size() == 1
          && rows.get(0) instanceof Map<?, ?> row
          && row.get("value") instanceof String value) {
        return value;
      }
    } catch (JacksonException notJson) {
      throw ApiFailures.unexpectedReply();
    }
    throw ApiFailures.unexpectedReply();
  }

  @Override
  public CatalogSource within(Scope scope) {
    return new ScopedSource(this, scope, true);
  }

  /** An HTTP client takes long to start, so it waits for the first call. */
  private synchronized ManagementApi api() {
    if (api == null) {
      api = new ManagementApi(project, timeout);
    }
    return api;
  }
}
