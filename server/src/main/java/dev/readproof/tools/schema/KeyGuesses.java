package dev.readproof.tools.schema;

import dev.readproof.catalog.ForeignKeys.KeyColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Guesses keys from names: {@code billing_address_id} refers to {@code addresses.id}. */
final class KeyGuesses {
  /** Each table's key, under the names that a column referring to it would have. */
  private final Map<String, List<KeyColumn>> keysByReference = new HashMap<>();

  private final Map<String, KeyColumn> keysByTable = new HashMap<>();

  private KeyGuesses() {}

  static List<JoinLink> of(List<KeyColumn> columns) {
    KeyGuesses guesses = new KeyGuesses();
    Set<String> withPrimaryKey =
        columns.stream()
            .filter(KeyColumn::primary)
            .map(KeyColumn::table)
            .collect(Collectors.toSet());
    for (KeyColumn column : columns) {
      if (column.primary() || !withPrimaryKey.contains(column.table())) {
        guesses.offer(column);
      }
    }
    List<JoinLink> links = new ArrayList<>();
    for (KeyColumn column : columns) {
      KeyColumn key = guesses.keyFor(column);
      if (key != null) {
        links.add(JoinLink.guess(column, key));
      }
    }
    links.sort(JoinLink.ORDER);
    return links;
  }

  private void offer(KeyColumn column) {
    List<String> words = NameWords.of(column.name());
    if (words.isEmpty()) {
      return;
    }
    String own = String.join("", words);
    String ending = own.endsWith("id") ? "id" : words.get(words.size() - 1);
    String table = String.join("", NameWords.of(column.tableName()));
    // Both singulars of such plurals as "movies" and "houses" are offered.
    List<String> references =
        Stream.of(table, NameWords.singular(table), table.replaceFirst("s$", ""))
            .distinct()
            .map(form -> form + ending)
            .toList();
    if (column.primary() || own.equals("id") || references.contains(own)) {
      for (String reference : references) {
        keysByReference.computeIfAbsent(reference, name -> new ArrayList<>()).add(column);
      }
      keysByTable.put(column.table(), column);
    }
  }

  private @Nullable KeyColumn keyFor(KeyColumn column) {
    List<String> words = NameWords.of(column.name());
    for (int from = 0; from < words.size(); from++) {
      String name = String.join("", words.subList(from, words.size()));
      List<KeyColumn> keys = keysByReference.getOrDefault(name, List.of());
      KeyColumn own = keysByTable.get(column.table());
      if (keys.isEmpty() && name.equals("parentid") && own != null) {
        keys = List.of(own);
      }
      keys = keys.stream().filter(key -> key.category().equals(column.category())).toList();
      List<KeyColumn> near = keys.stream().filter(key -> key.schema() == column.schema()).toList();
      List<KeyColumn> choices = near.isEmpty() ? keys : near;
      if (choices.size() == 1) {
        KeyColumn key = choices.get(0);
        return key.equals(column) ? null : key;
      }
    }
    return null;
  }
}
