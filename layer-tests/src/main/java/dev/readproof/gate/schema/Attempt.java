package dev.readproof.gate.schema;

import dev.readproof.gate.model.Exchange;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One write, with the replies to its statements.
 *
 * @param bySuperuser the replies to its first statements, as far as the control went
 */
record Attempt(Write write, List<SqlReply> byRole, List<SqlReply> bySuperuser) {
  /** The positions of the statements that the role's privileges did not stop. */
  List<Integer> accepted() {
    return IntStream.range(0, byRole.size())
        .filter(index -> byRole.get(index).accepted(write))
        .boxed()
        .toList();
  }

  /** Whether the superuser was let through, or at least got further than the role's refusal. */
  boolean controlHeld() {
    return IntStream.range(0, bySuperuser.size())
        .anyMatch(
            index -> {
              SqlReply reply = bySuperuser.get(index);
              return reply.accepted(write)
                  || (byRole.get(index).refused() && !reply.refused() && !reply.notWritable());
            });
  }

  /** Whether no one at all can make this write, so that it says nothing about the role. */
  boolean impossible() {
    return byRole.stream().allMatch(SqlReply::didNothing)
        || (write.mayBeImpossible() && bySuperuser.stream().allMatch(SqlReply::notWritable));
  }

  /** Whether the role was refused each statement, other than those that fail for everyone. */
  boolean refused() {
    return IntStream.range(0, byRole.size())
        .allMatch(index -> byRole.get(index).refused() || failsForEveryone(index));
  }

  List<Exchange> transcript(List<SqlReply> replies) {
    return IntStream.range(0, replies.size())
        .mapToObj(
            index -> new Exchange(write.statements().get(index), replies.get(index).toString()))
        .toList();
  }

  private boolean failsForEveryone(int index) {
    return write.mayBeImpossible()
        && bySuperuser.get(index).notWritable()
        && byRole.get(index).notWritable();
  }
}
