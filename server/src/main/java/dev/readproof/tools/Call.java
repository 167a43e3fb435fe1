package dev.readproof.tools;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.error.Layer;
import dev.readproof.layers.ast.AstLayer;
import dev.readproof.postgres.Limits;
import dev.readproof.postgres.Query;
import dev.readproof.postgres.Rows;
import java.util.Set;

/** All that a tool may use while it answers one call. */
public interface Call {
  Arguments arguments();

  Limits limits();

  /** Those of the three switchable layers that are on. */
  Set<Layer> layers();

  CatalogSource catalog();

  /** The only way to table data. The query passes every layer that is on, and the limits. */
  Rows run(Query query);

  /** The function policy that {@link #run} applies when the AST layer is on. */
  AstLayer astLayer();
}
