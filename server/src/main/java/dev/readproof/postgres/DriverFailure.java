package dev.readproof.postgres;

import java.sql.SQLException;

/** Carries the driver's exception up to {@link Database}, through code that must not see JDBC. */
final class DriverFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final SQLException error;

  DriverFailure(SQLException error) {
    super(null, null, false, false);
    this.error = error;
  }
}
