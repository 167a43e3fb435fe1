package dev.readproof.postgres;

import java.util.List;

/** How a caller's query is sent: inside the transaction layer, or without it. */
public interface Execution {
  /** A query's result, and the tables on which row-level security applied. */
  record Outcome(Results.Result result, List<String> rowSecured) {}

  Outcome run(Session session, Step statement, QueryTerms terms, Cancellation cancellation);
}
