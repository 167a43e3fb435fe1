package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.facts.CatalogObject;
import dev.readproof.sql.NameEncoding;
import dev.readproof.sql.QualifiedName;
import dev.readproof.sql.QualifiedName.Part;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The functions that the operator vouches for, with every overload and all that they call. */
public final class AllowedFunctions {
  private final Set<List<String>> names = new HashSet<>();

  /** Takes names as SQL writes them, plain or with a schema. */
  public AllowedFunctions(Collection<String> written) {
    for (String name : written) {
      names.add(parts(name));
    }
  }

  private static List<String> parts(String written) {
    List<Part> parts = QualifiedName.parse(written).parts();
    if (parts.size() > 2) {
      throw notAName(written);
    }
    return parts.stream().map(part -> key(part, written)).toList();
  }

  private static String key(Part part, String written) {
    String name = part.asSqlReadsIt();
    if (name == null) {
      throw notAName(written);
    }
    return NameEncoding.UTF8.key(name);
  }

  private static IllegalArgumentException notAName(String written) {
    return new IllegalArgumentException(
        "--allow-function takes one name without arguments, such as my_function or"
            + " app.\"MyFunction\", not: "
            + written);
  }

  boolean contains(CatalogObject function) {
    return names.contains(List.of(function.name()))
        || names.contains(List.of(function.schema(), function.name()));
  }
}
