package dev.readproof.gate.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.client.Answer;
import dev.readproof.json.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [{"sum": 165.5}]                    | 165.50              | true
          [{"sum": 1.655e2}]                  | 165.50              | true
          [{"sum": 165}]                      | 165.50              | false
          [{"n": 9007199254740992}]           | 9007199254740993    | false
          [{"at": "2026-01-01T12:00:00"}]     | 2026-01-01 12:00:00 | true
          [{"at": "2026-01-01T03:00:00Z"}]    | 2026-01-01 12:00:00 | false
          {"rows": [["\\u8a9e\\u672c\\u65e5"]]} | 語本日          | true
          name,fee Patient Beta,9.9           | 9.90                | true
          """)
  void aValueCountsHoweverItIsSpelledButNotOnceItHasChanged(
      String text, String value, boolean right) {
    String reply = Json.write(Map.of("result", Map.of("content", List.of(Map.of("text", text)))));

    assertThat(
            ReadValues.holds(new Answer("", reply, Answer.Status.RESULT, text, null, null), value))
        .isEqualTo(right);
  }
}
