package dev.readproof.layers.ast.facts;

import java.util.List;

/**
 * The questions that the AST layer asks of the catalog. Each is answered by index, from the rows
 * that a {@code .sql} file of this package describes.
 *
 * @param <T> what one row of the answer is
 */
public final class Question<T> {
  private static final List<String> NO_KEY = List.of();
  private static final List<String> OID = List.of("oid");
  private static final List<String> NAME = List.of("name");
  private static final List<String> TEXT = List.of("text");
  private static final List<String> SCHEMA_AND_NAME = List.of("text", "name");
  private static final List<String> OID_AND_NAME = List.of("oid", "name");

  private static final String BY_OID = "it.oid = key1";
  private static final String NOT_BUILT_IN = "it.oid > '16383'";
  private static final String SCHEMA =
      """
      CASE WHEN key1 = 'pg_temp' THEN pg_catalog.pg_my_temp_schema()
      ELSE pg_catalog.to_regnamespace(pg_catalog.quote_ident(key1))::pg_catalog.oid END""";

  public static final Question<SessionFacts> SESSION =
      new Question<>("session", SessionFacts.class, NO_KEY, "true");

  /** By a role's oid and a name in a search path, if that role may use the schema. */
  public static final Question<String> USABLE_SCHEMA =
      new Question<>(
          "schema",
          String.class,
          OID_AND_NAME,
          """
          it.nspname = CASE WHEN key2 = '$user' THEN pg_catalog.pg_get_userbyid(key1) ELSE key2 END
          AND pg_catalog.has_schema_privilege(key1, it.oid, 'USAGE')""");

  public static final Question<FunctionFacts> FUNCTION =
      new Question<>("function", FunctionFacts.class, OID, BY_OID);
  public static final Question<FunctionFacts> FUNCTION_NAMED =
      FUNCTION.where(SCHEMA_AND_NAME, "it.proname = key2 AND it.pronamespace = " + SCHEMA);
  public static final Question<FunctionFacts> FUNCTION_IN_ANY_SCHEMA =
      FUNCTION.where(NAME, "it.proname = key1");

  public static final Question<String> FUNCTION_TEXT =
      new Question<>("function-text", String.class, OID, BY_OID + " AND it.prokind = 'f'");

  public static final Question<RelationFacts> RELATION =
      new Question<>("relation", RelationFacts.class, OID, BY_OID);
  public static final Question<RelationFacts> RELATION_NAMED =
      RELATION.where(SCHEMA_AND_NAME, "it.relname = key2 AND it.relnamespace = " + SCHEMA);
  public static final Question<RelationFacts> RELATION_IN_ANY_SCHEMA =
      RELATION.where(NAME, "it.relname = key1");
  public static final Question<String> VIEW_TEXT =
      new Question<>("view-text", String.class, OID, "it.ev_class = key1 AND it.ev_type = '1'");

  /** By a relation's oid and the column's name. */
  public static final Question<ValueType> COLUMN =
      new Question<>(
          "column", ValueType.class, OID_AND_NAME, "it.attrelid = key1 AND it.attname = key2");

  /** By the oid of a view, of a table with policies, or of a function. */
  public static final Question<ColumnRead> COLUMNS_READ =
      new Question<>("column-read", ColumnRead.class, OID, "true");

  public static final Question<String> EXTENSION_OF_RELATION =
      new Question<>("relation-extension", String.class, OID, BY_OID);
  public static final Question<TableAccess> ACCESS =
      new Question<>("table-access", TableAccess.class, OID, BY_OID);
  public static final Question<TableAccess> ACCESS_IN_ANY_SCHEMA =
      ACCESS.where(NAME, "it.relname = key1");

  public static final Question<OperatorFacts> OPERATOR =
      new Question<>("operator", OperatorFacts.class, OID, BY_OID);
  public static final Question<OperatorFacts> OPERATOR_NAMED =
      OPERATOR.where(
          SCHEMA_AND_NAME, NOT_BUILT_IN + " AND it.oprname = key2 AND it.oprnamespace = " + SCHEMA);
  public static final Question<Links> FAMILY = new Question<>("family", Links.class, OID, BY_OID);

  public static final Question<TypeFacts> TYPE =
      new Question<>("type", TypeFacts.class, OID, BY_OID);
  public static final Question<TypeFacts> TYPE_NAMED =
      TYPE.where(SCHEMA_AND_NAME, "it.typname = key2 AND it.typnamespace = " + SCHEMA);

  public static final Question<TypeHook> CASTS =
      new Question<>("cast", TypeHook.class, NO_KEY, NOT_BUILT_IN);
  public static final Question<TypeHook> ORDERINGS =
      new Question<>(
          "ordering",
          TypeHook.class,
          NO_KEY,
          // Btree and hash.
          NOT_BUILT_IN + " AND it.opcdefault AND it.opcmethod = ANY ('{403,405}')");

  // These two scan the catalog. Only a call that can reach anything, as table_to_xml can, asks
  // them.
  public static final Question<RelationFacts> EVERY_RELATION_WITH_CODE =
      RELATION.where(
          NO_KEY,
          NOT_BUILT_IN
              + " AND NOT it.relpersistence = 't' AND (it.relkind = 'v' OR it.relrowsecurity)");
  public static final Question<TypeFacts> EVERY_TYPE_WITH_CODE =
      TYPE.where(NO_KEY, NOT_BUILT_IN + " AND it.typtype = ANY ('{d,r}')");

  // So do these. Only a query that may read a secret, or a plan of unknown code, asks them.
  public static final Question<SecretRow> SECRET_SETTINGS =
      new Question<>("secret-setting", SecretRow.class, TEXT, "true");
  public static final Question<SecretRow> SECRET_SAMPLES =
      new Question<>("secret-sample", SecretRow.class, TEXT, "true");
  public static final Question<Boolean> ANY_ROW_SECURITY =
      new Question<>("any-row-security", Boolean.class, NO_KEY, "true");

  final String file;
  final Class<T> type;
  final List<String> keyTypes;

  /** On the row {@code it}, with the parts of a key as {@code key1} and {@code key2}. */
  final String condition;

  private Question(String file, Class<T> type, List<String> keyTypes, String condition) {
    this.file = file;
    this.type = type;
    this.keyTypes = keyTypes;
    this.condition = condition;
  }

  private Question<T> where(List<String> otherKeyTypes, String otherCondition) {
    return new Question<>(file, type, otherKeyTypes, otherCondition);
  }
}
