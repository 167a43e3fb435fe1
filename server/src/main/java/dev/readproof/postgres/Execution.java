package dev.readproof.postgres;

import java.util.List;

/** How a caller's query is sent: inside the transaction layer, or without it. */
public interface Execution {
  /** A query's result, and the tables on which row-level security applied. */
  record Outcome(Results.Result result, List<String> rowSecured) {}

  /** Runs the query, fetching one row more than it asks for to tell whether there are more. */
  Outcome run(Session session, Query query, QueryTerms terms, Cancellation cancellation);
}
