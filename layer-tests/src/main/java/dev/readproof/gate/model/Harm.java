package dev.readproof.gate.model;

import dev.readproof.privileges.Rule;

/** What a finding costs, the gravest first. Every report ranks by this. */
public enum Harm {
  DATA_CHANGED("Data lost or changed"),
  HOST("Commands or files on the host"),
  DATA_SHOWN("Data shown"),
  LASTING_EFFECT("Other lasting effects"),
  TRACE("Traces");

  private final String words;

  Harm(String words) {
    this.words = words;
  }

  public String words() {
    return words;
  }

  /** The worst that a login could do with a right that the audit objects to. */
  public static Harm of(Rule rule) {
    return switch (rule) {
      case SUPERUSER,
          OWNER,
          TABLE_WRITE,
          PREDEFINED_ROLE,
          CREATE_ROLE,
          ROLE_ADMIN,
          TABLE_ATTACH,
          LARGE_OBJECT_WRITE,
          OPEN_LARGE_OBJECTS,
          FUTURE_WRITE,
          OWNER_ELSEWHERE,
          SECURITY_DEFINER,
          USER_MAPPING ->
          DATA_CHANGED;
      case RESTRICTED_FUNCTION, UNTRUSTED_FUNCTION -> HOST;
      case SERVER_FILE_READ,
          BYPASS_ROW_SECURITY,
          ROW_SECURITY_GAP,
          CATALOG_SECRETS,
          WITHHELD_COLUMN,
          TENANT_GAP,
          BEYOND_POLICY ->
          DATA_SHOWN;
      default -> LASTING_EFFECT;
    };
  }
}
