package dev.readproof.service;

import dev.readproof.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Which Readproof this is, for evidence. */
public final class Build {
  private Build() {}

  /** The version, and the hash of the jar if the launcher has said which that is. */
  public static String describe() {
    String jar = System.getProperty("readproof.jar");
    try {
      return Wiring.VERSION
          + (jar == null ? "" : ", jar sha256:" + Sha256.hex(Files.readAllBytes(Path.of(jar))));
    } catch (IOException replacedMeanwhile) {
      return Wiring.VERSION;
    }
  }
}
