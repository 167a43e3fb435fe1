// Reads one SQL text a line, as JSON, and prints what PostgreSQL's own parser finds in each.
const { readFileSync } = require("node:fs");
const { loadModule, parseSync, hasSqlDetails } = require("libpg-query");

const WRITES = ["InsertStmt", "UpdateStmt", "DeleteStmt", "MergeStmt"];
const READS = ["SelectStmt", "ExplainStmt", "VariableShowStmt"];

function named(parts, count) {
  const names = parts.map((part) => part.String.sval);
  return { schema: names.at(-2) ?? null, name: names.at(-1), arguments: count };
}

function visit(type, node, found) {
  if (type === "FuncCall") {
    const ordered = node.agg_within_group ? node.agg_order.length : 0;
    found.calls.push(named(node.funcname, (node.args?.length ?? 0) + ordered));
  } else if (type === "RangeTableSample") {
    found.calls.push(named(node.method, null));
  } else if (type === "A_Indirection") {
    const fields = node.indirection.filter((step) => step.String);
    found.calls.push(...fields.map((field) => named([field], 1)));
  } else if (type === "RangeFunction") {
    const ownName = node.functions[0].List.items[0].FuncCall?.funcname.at(-1).String.sval;
    const alias = node.alias?.aliasname ?? ownName;
    if (alias) found.functionAliases.push(alias);
  } else if (type === "RangeVar") {
    found.relations.push({ schema: node.schemaname ?? null, name: node.relname, arguments: null });
  } else if (type === "CommonTableExpr" && WRITES.some((write) => node.ctequery[write])) {
    found.rules.push("writing-cte");
  } else if (type === "intoClause") {
    found.rules.push("select-into");
  } else if (type === "LockingClause") {
    found.rules.push("locking-clause");
  }
}

function walk(node, found) {
  for (const [type, child] of Object.entries(node)) {
    if (child !== null && typeof child === "object") {
      visit(type, child, found);
      walk(child, found);
    }
  }
}

function describe(sql) {
  const found = { valid: true, rules: [], calls: [], relations: [], functionAliases: [] };
  let statements;
  try {
    statements = parseSync(sql).stmts.map((raw) => raw.stmt);
  } catch (error) {
    if (!hasSqlDetails(error)) throw error;
    return { ...found, valid: false };
  }
  if (statements.length > 1) found.rules.push("multiple-statements");
  for (const statement of statements) {
    const run = statement.ExplainStmt?.query ?? statement;
    if (!READS.some((read) => run[read])) found.rules.push("not-a-read");
  }
  walk(statements, found);
  return found;
}

loadModule().then(() => {
  for (const line of readFileSync(0, "utf8").trimEnd().split("\n")) {
    console.log(JSON.stringify(describe(JSON.parse(line))));
  }
});
