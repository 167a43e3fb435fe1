package dev.readproof.catalog;

import java.util.List;

/** Row-level security on every table, in no order. Where many have it, their roles are left out. */
public record Policies(List<TableAccess> tables) {}
