package dev.readproof.tools.rows;

import dev.readproof.error.Refusal;
import dev.readproof.postgres.Query;
import dev.readproof.postgres.Rows;
import dev.readproof.tools.Call;
import dev.readproof.tools.Tool;
import dev.readproof.tools.hints.ErrorHints;
import java.util.List;

/** The tools that give rows to a caller who writes no SQL. */
public final class RowTools {
  private RowTools() {}

  public static List<Tool> all() {
    return List.of(new QueryTable(), new FilterTable(), new SayHello());
  }

  /** Runs SQL that a tool wrote. The caller never saw it, so an error has no position. */
  public static Rows run(Call call, Query query) {
    try {
      return call.run(query);
    } catch (Refusal refusal) {
      throw ErrorHints.improve(refusal, query.sql(), call::outline, call.catalog()).at(0);
    }
  }
}
