package dev.readproof.gate.proof;

/**
 * One of the team's tables. The columns of tables.sql.
 *
 * @param name as SQL spells it, with its schema
 * @param columns those that take a value, as a list in SQL
 */
record OwnTable(String name, boolean partitioned, String columns) {}
