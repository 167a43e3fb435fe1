package dev.readproof.postgres;

import java.sql.SQLException;
import java.util.List;

/** Carries PostgreSQL's error up to {@link Database}, through code that must not see JDBC. */
final class DriverFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final SQLException error;
  final long afterMillis;

  /** Those that PostgreSQL inferred for the caller's query, if it came that far. */
  final transient List<Integer> parameterTypes;

  DriverFailure(Results.Failure failure) {
    super(null, null, false, false);
    error = failure.error();
    afterMillis = failure.afterMillis();
    parameterTypes = failure.partial().parameterTypes();
  }
}
