package dev.readproof.service;

import dev.readproof.postgres.Cancellation;
import org.jspecify.annotations.Nullable;

/**
 * Who makes a call, and their way to stop it.
 *
 * @param client the name that the client gave itself
 * @param identity whom HTTP authenticated
 */
public record Caller(
    @Nullable String client, @Nullable Identity identity, Cancellation cancellation) {
  public static Caller of(@Nullable String client, @Nullable Identity identity) {
    return new Caller(client, identity, new Cancellation());
  }

  public @Nullable String subject() {
    return identity == null ? null : identity.subject();
  }

  /** Stops the call, without waiting for it to end. */
  public void cancel() {
    Thread thread = new Thread(cancellation::cancel, "readproof-cancel");
    thread.setDaemon(true);
    thread.start();
  }
}
