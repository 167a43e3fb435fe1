package dev.readproof.connection;

/** Tells which form a connection string has, and reads it. */
final class ConnectionString {
  private static final int MAX_LENGTH = 16_384;

  private ConnectionString() {}

  static Settings parse(String written) {
    if (written.length() > MAX_LENGTH) {
      throw BadSettings.invalid(
          "The connection string is over " + MAX_LENGTH + " characters long.");
    }
    String text = Environment.unwrapped(written);
    if (text.startsWith("psql ")) { // What hosts' "copy" buttons give.
      text = Environment.unwrapped(text.substring("psql ".length()));
    }
    Placeholders.refuseInString(text);
    int end = 0;
    while (end < text.length() && text.charAt(end) != '=' && text.charAt(end) != ':') {
      end++;
    }
    if (end == text.length()) {
      throw BadSettings.invalid("The connection string is neither a URL nor key=value pairs.")
          .withHint("Write it as postgres://USER:PASSWORD@HOST:5432/DATABASE.");
    }
    return text.charAt(end) == ':' ? UrlForm.parse(text) : PairsForm.parse(text);
  }
}
