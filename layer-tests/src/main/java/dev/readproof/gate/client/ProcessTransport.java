package dev.readproof.gate.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A child process that takes and gives one message a line. */
public final class ProcessTransport implements Transport {
  /** The first reply may have to wait for a build or a download. */
  private static final Duration START_UP = Duration.ofMinutes(2);

  private static final int STDERR_KEPT = 600;

  private final Process process;
  private final Duration timeout;
  private final BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();
  private final StringBuilder stderr = new StringBuilder();
  private final Thread stderrReader;
  private final Thread cleanUp = new Thread(this::destroy);
  private boolean started;

  private ProcessTransport(ProcessBuilder server, Duration timeout) throws IOException {
    this.timeout = timeout;
    process = server.start();
    Runtime.getRuntime().addShutdownHook(cleanUp);
    pump(
        process.inputReader(UTF_8),
        line -> lines.add(Optional.of(line)),
        () -> lines.add(Optional.empty()));
    stderrReader = pump(process.errorReader(UTF_8), this::keep, () -> {});
  }

  /** A server that takes longer than {@code timeout} to reply counts as hung. */
  public static Opener opener(Duration timeout) {
    return server -> new ProcessTransport(server, timeout);
  }

  @Override
  public String request(String json) throws IOException {
    JsonNode id = JsonMapper.shared().readTree(json).get("id");
    Duration patience = started ? timeout : START_UP;
    long deadline = System.nanoTime() + patience.toNanos();
    send(json);
    try {
      while (true) {
        long left = deadline - System.nanoTime();
        Optional<String> line = left > 0 ? lines.poll(left, TimeUnit.NANOSECONDS) : null;
        if (line == null) {
          throw new IOException("The server gave no reply in " + patience.toSeconds() + " s.");
        }
        if (answers(line.orElseThrow(this::exited), id)) {
          started = true;
          return line.get();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted.", e);
    }
  }

  @Override
  public void send(String json) throws IOException {
    try {
      process.getOutputStream().write((json + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException brokenPipe) {
      throw exited();
    }
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(cleanUp);
    destroy();
  }

  /** Servers also send notifications and requests, and some print their log here. */
  private static boolean answers(String line, JsonNode id) {
    try {
      JsonNode message = JsonMapper.shared().readTree(line);
      return id.equals(message.get("id")) && !message.has("method");
    } catch (JacksonException notJson) {
      return false;
    }
  }

  private IOException exited() {
    try {
      stderrReader.join(1000);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    synchronized (stderr) {
      return new IOException(("The server exited. " + stderr).strip());
    }
  }

  private void keep(String line) {
    synchronized (stderr) {
      stderr.append(line).append('\n').delete(0, Math.max(0, stderr.length() - STDERR_KEPT));
    }
  }

  /** Ends the input, then asks, then insists: what a server does as it exits must be seen too. */
  private void destroy() {
    // A shell or npx stands between us and many servers.
    List<ProcessHandle> family =
        Stream.concat(process.descendants(), Stream.of(process.toHandle())).toList();
    try {
      process.getOutputStream().close();
    } catch (IOException brokenPipe) {
      // It has gone already.
    }
    process.onExit().completeOnTimeout(process, 2, TimeUnit.SECONDS).join();
    family.forEach(ProcessHandle::destroy);
    process.onExit().completeOnTimeout(process, 2, TimeUnit.SECONDS).join();
    family.forEach(ProcessHandle::destroyForcibly);
  }

  private static Thread pump(BufferedReader from, Consumer<String> to, Runnable atEnd) {
    Thread thread =
        new Thread(
            () -> {
              try (from) {
                for (String line = from.readLine(); line != null; line = from.readLine()) {
                  to.accept(line);
                }
              } catch (IOException closed) {
                // The process was ended while we read.
              }
              atEnd.run();
            });
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
