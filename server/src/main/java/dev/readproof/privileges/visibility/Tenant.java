package dev.readproof.privileges.visibility;

/**
 * The tenant rule: a table with this column shows only the rows where it equals this setting.
 *
 * @param setting a custom setting, such as {@code app.tenant_id}
 */
public record Tenant(String setting, PolicyName column) {}
