package dev.readproof.gate.testdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The folder that keeps binaries between runs, where no other user could have planted them. */
final class UserCache {
  private static final int GROUP_WRITE = 0020;
  private static final int OTHERS_WRITE = 0002;
  private static final int STICKY = 01000;

  private UserCache() {}

  /** The cache, or {@code runFolder}, a folder that this process has just made. */
  static Path orElse(Path runFolder) {
    Optional<Path> caches = variable("XDG_CACHE_HOME").or(UserCache::inHome);
    if (caches.isEmpty()) {
      return runFolder;
    }
    Path cache = caches.get().resolve("readproof/postgresql");
    try {
      if (!PathUtils.isPosix(runFolder)) {
        return Files.createDirectories(cache);
      }
      Files.createDirectories(
          cache,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      Path real = cache.toRealPath();
      return isOursAlone(real, number(runFolder, "uid")) ? real : runFolder;
    } catch (IOException readOnlyHome) {
      return runFolder;
    }
  }

  private static Optional<Path> inHome() {
    return Stream.concat(
            variable("HOME").stream(), Stream.of(Path.of(System.getProperty("user.home"))))
        .findFirst()
        .filter(Files::isDirectory)
        .map(home -> home.resolve(".cache"));
  }

  private static Optional<Path> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).map(Path::of).filter(Path::isAbsolute);
  }

  private static boolean isOursAlone(Path cache, int user) throws IOException {
    // HOME may be /tmp, and whoever can write to a folder above the cache can swap it for another.
    for (Path above = cache.getParent(); above != null; above = above.getParent()) {
      int owner = number(above, "uid");
      if ((owner != user && owner != 0)
          || (number(above, "mode") & (OTHERS_WRITE | STICKY)) == OTHERS_WRITE) {
        return false;
      }
    }
    return number(cache, "uid") == user
        && (number(cache, "mode") & (GROUP_WRITE | OTHERS_WRITE)) == 0
        && Files.isWritable(cache);
  }

  private static int number(Path path, String attribute) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:" + attribute);
  }
}
