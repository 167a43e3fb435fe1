package dev.readproof.auditlog;

import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows the chain through one file, in one pass, and goes on after each break. */
final class FileCheck {
  private final String name;
  private final Set<String> unseenHeads;
  private final Consumer<String> finding;
  private final Consumer<String> note;

  private long records;
  private String follows = ChainLink.NOTHING;
  private @Nullable ChainLink last;
  private @Nullable String torn;
  private long firstTornLine;
  private boolean foreign;

  /** Takes each hash that it meets out of {@code unseenHeads}. */
  FileCheck(String name, Set<String> unseenHeads, Consumer<String> finding, Consumer<String> note) {
    this.name = name;
    this.unseenHeads = unseenHeads;
    this.finding = finding;
    this.note = note;
  }

  LogCheck.Chain read(InputStream in) throws IOException {
    LogLineReader lines = new LogLineReader(in);
    boolean ended = true;
    for (String line = lines.next(); line != null; line = lines.next()) {
      ended = lines.ended();
      ChainLink link = ChainLink.of(line);
      if (link != null) {
        follow(link, line, lines.number());
      } else if (ChainLink.couldBegin(line)) {
        firstTornLine = torn == null ? lines.number() : firstTornLine;
        torn = ChainLink.tornHash(torn, line);
      } else {
        foreign = true;
        find(lines.number(), "not-a-record", "this line was inserted or damaged");
      }
    }
    if (last == null && foreign) {
      throw new IOException("it is not an audit log of version " + ChainLink.VERSION);
    }
    if (torn != null) {
      // A write that is cut short never gets as far as its line end.
      reportTorn(!ended);
    }
    return new LogCheck.Chain(name, records, follows, last == null ? null : last.hash());
  }

  private void follow(ChainLink link, String line, long number) {
    if (torn != null) {
      reportTorn(torn.equals(link.torn()));
    } else if (link.torn() != null) {
      find(number, "missing", "the incomplete line before this one was removed");
    }
    if (link.matches(line)) {
      checkPlace(link, number);
      unseenHeads.remove(link.hash());
    } else {
      find(number, "edited", "this line does not match its hash");
    }
    records++;
    last = link;
    torn = null;
  }

  private void checkPlace(ChainLink link, long number) {
    if (last != null && link.prev().equals(last.hash())) {
      return;
    }
    long expected = last == null ? 1 : last.seq() + 1;
    if (last != null && !link.log().equals(last.log())) {
      find(number, "broken-chain", "this line and the one before are from different logs");
    } else if (link.seq() > expected) {
      String absent =
          link.seq() == expected + 1
              ? "record " + expected
              : "records " + expected + " to " + (link.seq() - 1);
      find(number, "missing", absent + " should stand before this line");
    } else if (link.seq() < expected) {
      find(number, "out-of-order", "record " + link.seq() + " follows record " + (expected - 1));
    } else if (last != null) {
      find(number, "broken-chain", "this line or the one before was replaced");
    } else {
      follows = link.prev();
    }
  }

  private void reportTorn(boolean explained) {
    if (explained) {
      note.accept(
          name + ":" + firstTornLine + ": note: incomplete line, as a crash or a full disk leaves");
    } else {
      find(firstTornLine, "not-a-record", "this line was inserted or damaged");
    }
  }

  private void find(long line, String rule, String message) {
    finding.accept(name + ":" + line + ": " + rule + ": " + message);
  }
}
