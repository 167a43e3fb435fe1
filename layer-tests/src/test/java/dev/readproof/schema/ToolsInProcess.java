package dev.readproof.schema;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.catalog.Scope;
import dev.readproof.connection.Destination;
import dev.readproof.connection.Destinations;
import dev.readproof.error.Layer;
import dev.readproof.json.Json;
import dev.readproof.postgres.Limits;
import dev.readproof.service.Backend;
import dev.readproof.service.Caller;
import dev.readproof.service.ToolSets;
import dev.readproof.service.Toolbox;
import dev.readproof.service.Wiring;
import dev.readproof.support.TestServer.Answer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every tool on one database, with its catalog whole or within a scope. */
public final class ToolsInProcess implements AutoCloseable {
  private final Toolbox toolbox;

  public ToolsInProcess(String url, @Nullable Scope scope) {
    this(Destinations.fromText(url, Map.of()), scope);
  }

  public ToolsInProcess(Destination destination, @Nullable Scope scope) {
    Limits limits = new Limits(100, 1_000_000, Duration.ofMinutes(1));
    Wiring wiring =
        new Wiring(
            limits, Map.of(), 1, Set.of(Layer.AST, Layer.TRANSACTION), Set.of(), false, null, null);
    Backend backend = wiring.database(destination).forCaller(null);
    toolbox =
        wiring.toolbox(
            Map.of(Toolbox.UNNAMED, scope == null ? backend : within(backend, scope)),
            ToolSets.choose(List.of("query", "schema", "rows"), null));
  }

  private static Backend within(Backend backend, Scope scope) {
    InvocationHandler narrowing =
        (proxy, method, arguments) -> {
          try {
            Object result = method.invoke(backend, arguments);
            if (result instanceof Backend) {
              return proxy;
            }
            return result instanceof CatalogSource source ? source.within(scope) : result;
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    return (Backend)
        Proxy.newProxyInstance(
            Backend.class.getClassLoader(), new Class<?>[] {Backend.class}, narrowing);
  }

  /** Calls a tool with names and values in turn. */
  public Answer call(String tool, Object... namesAndValues) {
    Toolbox.Answer answer = toolbox.call(tool, Json.object(namesAndValues), Caller.of(null, null));
    return new Answer(answer.isError(), answer.text());
  }

  @Override
  public void close() {
    toolbox.close();
  }
}
