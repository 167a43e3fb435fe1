package dev.readproof.gate.testdb;

import java.io.IOException;
import java.nio.file.Path;

/** A PostgreSQL whose programs can run on this machine. */
interface Distribution {
  Platform platform();

  /** The folder that holds {@code initdb}. Whatever must be made for one run goes in its folder. */
  Path programs(Path runFolder) throws IOException;

  /** The same, for an account that cannot see into the caller's home. */
  Path programsForAnotherAccount(Path runFolder) throws IOException;
}
