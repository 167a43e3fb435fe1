package dev.readproof.gate.schema.load;

/** A hosted PostgreSQL whose new databases are not empty. */
public enum HostingPlatform {
  SUPABASE
}
