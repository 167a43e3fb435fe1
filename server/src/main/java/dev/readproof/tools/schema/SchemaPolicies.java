package dev.readproof.tools.schema;

import dev.readproof.catalog.Catalog;
import dev.readproof.catalog.Policies;
import dev.readproof.catalog.Policy;
import dev.readproof.catalog.TableAccess;
import dev.readproof.json.Json;
import dev.readproof.tools.Call;
import dev.readproof.tools.Reply;
import dev.readproof.tools.Tool;
import dev.readproof.tools.ToolSpec;
import dev.readproof.tools.ToolSpec.Parameter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** {@code schema_policies}: row-level security, and what it comes to for each role. */
final class SchemaPolicies implements Tool {
  @Override
  public ToolSpec spec() {
    return ToolSpec.of(
        "schema_policies",
        ToolSpec.Access.CATALOG,
        "Row-level security status and policies, and which rows each role may select, insert,"
            + " update and delete.",
        Parameter.optional("table", "string", null),
        PagedReply.OFFSET);
  }

  @Override
  public Reply call(Call call) {
    Catalog catalog = new Catalog(call.catalog());
    String table = call.arguments().optionalString("table");
    PagedReply page =
        table == null
            ? allTables(catalog.policies(), catalog.notes())
            : oneTable(catalog.access(table), catalog.notes());
    return page.reply(call);
  }

  private static PagedReply allTables(Policies policies, List<String> notes) {
    List<Object> secured = new ArrayList<>();
    List<String> open = new ArrayList<>();
    boolean expressionsMissing = false;
    boolean matrixMissing = false;
    for (TableAccess table :
        policies.tables().stream().sorted(Comparator.comparing(TableAccess::table)).toList()) {
      boolean off = table.rowSecurity().equals("off");
      if (off && table.policies().isEmpty()) {
        open.add(table.table());
        continue;
      }
      boolean bare =
          table.policies().stream().anyMatch(each -> each.using() == null && each.check() == null);
      List<Map<String, Object>> matrix = bare ? List.of() : matrix(table);
      secured.add(
          Json.object(
              "table", table.table(),
              "row_security", table.rowSecurity(),
              "policies", table.policies().stream().map(Policy::text).toList(),
              "matrix", BriefValues.ifAny(matrix)));
      expressionsMissing |= bare;
      matrixMissing |= !off && matrix.isEmpty();
    }
    PagedReply page =
        new PagedReply(Json.object(), notes)
            .addAlways("tables", secured)
            .add("without_row_security", open);
    if (expressionsMissing) {
      page.note("Some policies are listed without expressions. Pass table to see them.");
    }
    return matrixMissing ? page.note("Pass table for the matrix of one that has none here.") : page;
  }

  private static List<Map<String, Object>> matrix(TableAccess access) {
    return access.roles().stream().map(role -> new PolicyMatrix(access, role).row()).toList();
  }

  private static PagedReply oneTable(TableAccess access, List<String> notes) {
    PagedReply page =
        new PagedReply(
                Json.object("table", access.table(), "row_security", access.rowSecurity()), notes)
            .addAlways("policies", access.policies().stream().map(Policy::text).toList())
            .add("matrix", matrix(access));
    boolean off = access.rowSecurity().equals("off");
    if (access.kind().equals("view")) {
      page.note(
          "A view has no policies. Those of its tables apply as to "
              + (access.invoker() ? "the caller (security_invoker)." : "the view's owner."));
    } else if (off && !access.policies().isEmpty()) {
      page.note("Row-level security is off, so these policies do nothing.");
    } else if (!off && !access.policies().isEmpty()) {
      page.note("A write with WHERE or RETURNING must also pass the role's select cell.");
    }
    if (access.partition() || access.kind().equals("partitioned table")) {
      page.note("Only the policies of the table that a query names apply: parent or partition.");
    }
    return page;
  }
}
