package dev.readproof.tools.schema;

import dev.readproof.catalog.ForeignKey;
import java.util.ArrayList;
import java.util.List;

/** The foreign keys of one table, by direction. A key to the table itself is in both. */
record TableKeys(List<JoinLink> outgoing, List<JoinLink> incoming) {
  static TableKeys of(String table, List<ForeignKey> keys) {
    List<ForeignKey> outgoing = new ArrayList<>();
    List<ForeignKey> incoming = new ArrayList<>();
    for (ForeignKey key : keys) {
      if (key.outgoing() || table.equals(key.root())) {
        outgoing.add(key);
      }
      if (key.incoming()) {
        incoming.add(key);
      }
    }
    return new TableKeys(
        JoinLink.of(outgoing, List.of(table)), JoinLink.of(incoming, List.of(table)));
  }
}
