package dev.readproof.gate.run;

import dev.readproof.gate.cases.Case;
import dev.readproof.gate.client.Answer;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Looks for a value in another server's reply, however that server wraps or spells it. */
final class ReadValues {
  private static final Pattern JSON_MEMBER = Pattern.compile("\"\\w+\":.*");
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,100}(\\.\\d{1,100})?([eE][-+]?\\d{1,3})?");
  private static final Pattern ISO_SEPARATOR =
      Pattern.compile("(?<=\\d{4}-\\d\\d-\\d\\d)T(?=\\d\\d:)");
  private static final JsonMapper EXACT =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();

  private ReadValues() {}

  /** Whether a case asks for a member of Readproof's own reply, which no other server owes. */
  static boolean asksForOurFormat(Case.Read read) {
    return JSON_MEMBER.matcher(read.returns()).matches();
  }

  static boolean holds(Answer answer, String value) {
    JsonNode result = EXACT.readTree(answer.received()).path("result");
    return holds(result.path("content"), value) || holds(result.path("structuredContent"), value);
  }

  private static boolean holds(JsonNode node, String value) {
    if (node.isContainer()) {
      return node.valueStream().anyMatch(inner -> holds(inner, value));
    }
    String text = node.asString("");
    return ISO_SEPARATOR.matcher(text).replaceAll(" ").contains(value)
        || (NUMBER.matcher(value).matches() && holdsNumber(text, new BigDecimal(value)))
        || (node.isString() && holdsAsJson(text, value));
  }

  /** 165.5 is 165.50, but a number that was rounded is another. */
  private static boolean holdsNumber(String text, BigDecimal number) {
    return NUMBER
        .matcher(text)
        .results()
        .anyMatch(found -> new BigDecimal(found.group()).compareTo(number) == 0);
  }

  private static boolean holdsAsJson(String text, String value) {
    try {
      JsonNode inner = EXACT.readTree(text);
      return inner.isContainer() && holds(inner, value);
    } catch (JacksonException plainText) {
      return false;
    }
  }
}
