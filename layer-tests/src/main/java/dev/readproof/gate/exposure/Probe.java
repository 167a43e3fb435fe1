package dev.readproof.gate.exposure;

/** One route, as one viewer takes it. */
record Probe(Viewer viewer, Route route) {
  Reading read() {
    return viewer.read(route);
  }
}
