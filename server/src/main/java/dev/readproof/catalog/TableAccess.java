package dev.readproof.catalog;

import java.util.List;

/**
 * All that decides who may do what to the rows of one table.
 *
 * @param rowSecurity "off", "enabled" or "forced"
 * @param invoker whether it is a {@code security_invoker} view
 */
public record TableAccess(
    String table,
    String kind,
    String rowSecurity,
    boolean partition,
    boolean invoker,
    List<Policy> policies,
    List<Role> roles) {

  /**
   * One role, with all that it inherits.
   *
   * @param current whether it is this login
   * @param owner whether it has the rights of the table's owner
   * @param privileges those on the whole table
   * @param columnPrivileges those on at least one column
   * @param policies the names of those that bind it
   */
  public record Role(
      String name,
      boolean current,
      boolean superuser,
      boolean bypasses,
      boolean owner,
      boolean usesSchema,
      List<String> privileges,
      List<String> columnPrivileges,
      List<String> policies) {}
}
