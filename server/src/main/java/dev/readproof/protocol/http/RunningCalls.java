package dev.readproof.protocol.http;

import dev.readproof.service.Caller;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the call that a {@code notifications/cancelled} means, which comes in a POST of its own.
 */
final class RunningCalls {
  private record Running(String subject, Caller caller, Object id) {}

  private final Set<Running> running = ConcurrentHashMap.newKeySet();

  <T> T during(String subject, Caller caller, Object id, Supplier<T> call) {
    Running entry = new Running(subject, caller, id);
    running.add(entry);
    try {
      return call.get();
    } finally {
      running.remove(entry);
    }
  }

  /**
   * Stops only the subject's own call. If two of its clients use that id, neither can be chosen.
   */
  void cancel(String subject, @Nullable Object id) {
    List<Running> meant =
        running.stream().filter(it -> it.id().equals(id) && it.subject().equals(subject)).toList();
    if (meant.size() == 1) {
      meant.get(0).caller().cancel();
    }
  }
}
