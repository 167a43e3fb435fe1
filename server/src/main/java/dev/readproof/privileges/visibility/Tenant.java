package dev.readproof.privileges.visibility;

/**
 * The tenant rule: a table with this column shows only the rows where it equals this setting.
 *
 * @param setting a custom setting, such as {@code app.tenant_id}
 */
public record Tenant(String setting, PolicyName column) {
  /** The pattern of a custom setting's name. */
  public static final String CUSTOM_SETTING =
      "[\\p{L}_][\\p{L}\\w$]*(?:\\.[\\p{L}_][\\p{L}\\w$]*)+";
}
