package dev.readproof.sql;

/**
 * One token, from {@code start} up to {@code end} in the SQL.
 *
 * @param text a name as PostgreSQL reads it, before the cut at 63 bytes, or a symbol. A literal's
 *     is empty.
 */
public record Token(Kind kind, String text, int start, int end) {
  /** What a token is. */
  public enum Kind {
    /** An unquoted word, which may be a keyword. */
    WORD,
    /** A name that is no keyword however it is spelled: it is quoted, or follows AS or a dot. */
    NAME,
    STRING,
    NUMBER,
    PARAMETER,
    OPERATOR,
    PUNCTUATION,
    END
  }

  /** The keyword or symbol that this token may be, or else the empty string. */
  public String syntax() {
    return kind == Kind.NAME ? "" : text;
  }

  public boolean is(String keywordOrSymbol) {
    return syntax().equals(keywordOrSymbol);
  }

  public boolean isWordOrName() {
    return kind == Kind.WORD || kind == Kind.NAME;
  }

  public boolean opens() {
    return is("(") || is("[");
  }

  public boolean closes() {
    return is(")") || is("]");
  }
}
