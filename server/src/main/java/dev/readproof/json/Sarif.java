package dev.readproof.json;

import static dev.readproof.json.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.text.Sha256;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A SARIF 2.1.0 log, with the locations and rule texts that GitHub needs to show a result. */
public final class Sarif {
  /** How grave a result is. */
  public enum Level {
    ERROR,
    WARNING,
    NOTE
  }

  private final Map<String, Object> rules = new LinkedHashMap<>();
  private final List<Object> results = new ArrayList<>();
  private final Map<String, Integer> occurrences = new HashMap<>();
  private @Nullable Map<String, Object> properties;

  /** Describes a rule. The first description of each id stands. */
  public Sarif rule(String id, String title, String help) {
    rules.putIfAbsent(
        id,
        object(
            "id", id,
            "shortDescription", text(title),
            "fullDescription", text(title),
            "help", text(help)));
    return this;
  }

  /**
   * Adds a result under a rule that has been described.
   *
   * @param file a path, best relative to the repository's root
   * @param objectName the database object that the result is about
   */
  public Sarif result(
      String ruleId,
      Level level,
      String message,
      String file,
      int line,
      @Nullable String objectName) {
    Object physical =
        object(
            "artifactLocation", object("uri", uri(file)),
            "region", object("startLine", Math.max(1, line)));
    Object logical = objectName == null ? null : List.of(object("fullyQualifiedName", objectName));
    results.add(
        object(
            "ruleId", ruleId,
            "level", level.name().toLowerCase(Locale.ROOT),
            "message", text(message),
            "locations", List.of(object("physicalLocation", physical, "logicalLocations", logical)),
            "partialFingerprints",
                object(
                    "readproof/v1",
                    fingerprint(ruleId, objectName == null ? message : objectName))));
    return this;
  }

  /** A code scanner knows a result again by this, however its line or its words have changed. */
  private String fingerprint(String ruleId, String subject) {
    String hash = Sha256.hex((ruleId + "\n" + subject).getBytes(UTF_8));
    return hash + ":" + occurrences.merge(hash, 1, Integer::sum);
  }

  /** Says more about the whole run. */
  public Sarif properties(Map<String, Object> properties) {
    this.properties = properties;
    return this;
  }

  /** The log. {@code completed} is false for a run that could not tell. */
  public String write(boolean completed) {
    Object driver =
        object(
            "name", "Readproof",
            "version", Sarif.class.getPackage().getImplementationVersion(),
            "rules", List.copyOf(rules.values()));
    Object run =
        object(
            "tool",
            object("driver", driver),
            "invocations",
            List.of(object("executionSuccessful", completed)),
            "properties",
            properties,
            "results",
            results);
    return Json.writePretty(
        object(
            "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
            "version", "2.1.0",
            "runs", List.of(run)));
  }

  /** SARIF reads braces as placeholders and {@code [a](b)} as a link, even in plain text. */
  private static Object text(String text) {
    return object("text", text.replace("{", "{{").replace("}", "}}").replace("](", "] ("));
  }

  private static String uri(String file) {
    String path =
        URLEncoder.encode(file.replace('\\', '/'), UTF_8).replace("+", "%20").replace("%2F", "/");
    return path.startsWith("/") ? "file://" + path : path;
  }
}
