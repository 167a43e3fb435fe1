package dev.readproof.privileges.report;

import static dev.readproof.text.Markdown.code;
import static dev.readproof.text.Markdown.text;
import static java.util.stream.Collectors.joining;

import dev.readproof.privileges.access.Access;
import dev.readproof.privileges.access.LoginAccess;
import dev.readproof.privileges.access.LoginAccess.Relation;
import java.util.List;
import java.util.StringJoiner;

/** The inventory of what logins can see, as the part of a Markdown report under one heading. */
public final class AccessMarkdown {
  private AccessMarkdown() {}

  public static String write(Access access) {
    StringJoiner paragraphs = new StringJoiner("\n\n");
    paragraphs.add("The digest of this inventory is " + code(access.digest()) + ".");
    for (LoginAccess login : access.logins()) {
      paragraphs.add("### " + text(login.name()));
      paragraphs.add(
          String.join(
              "\n",
              "- Attributes: " + list(login.attributes()),
              "- Member of: " + list(login.memberships()),
              "- Functions: "
                  + list(login.functions().stream().map(LoginAccess.Function::words).toList()),
              "- Functions of extensions: " + list(login.extensions())));
      paragraphs.add(
          login.relations().isEmpty()
              ? "It can read no table or view."
              : "| Table or view | Readable columns | Rows |\n|---|---|---|\n"
                  + login.relations().stream().map(AccessMarkdown::row).collect(joining("\n")));
    }
    return paragraphs.toString();
  }

  private static String row(Relation relation) {
    String columns =
        relation.columns().isEmpty()
            ? "Only through views"
            : text(String.join(", ", relation.columns()));
    return "| %s | %s | %s |".formatted(code(relation.name()), columns, text(relation.rows()));
  }

  private static String list(List<String> names) {
    return names.isEmpty() ? "none" : names.stream().map(name -> code(name)).collect(joining(", "));
  }
}
