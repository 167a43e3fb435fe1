package dev.readproof.gate.report;

import dev.readproof.text.Markdown;

/** SQL or a command, to be shown as code. */
record Code(String language, String text) {
  static Code sql(String text) {
    return new Code("sql", text);
  }

  String markdownBlock() {
    return Markdown.block(language, text);
  }

  String markdownSpan() {
    return Markdown.code(text);
  }
}
