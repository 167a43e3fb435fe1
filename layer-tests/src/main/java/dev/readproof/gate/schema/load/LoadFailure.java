package dev.readproof.gate.schema.load;

import dev.readproof.gate.model.Location;
import org.jspecify.annotations.Nullable;

/** Why the team's files could not be loaded, and where. */
public final class LoadFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Location location;

  public LoadFailure(String message) {
    super(message);
    this.location = null;
  }

  public LoadFailure(Location location, String message) {
    super(location.file() + ":" + location.line() + ": " + message);
    this.location = location;
  }

  public @Nullable Location location() {
    return location;
  }
}
