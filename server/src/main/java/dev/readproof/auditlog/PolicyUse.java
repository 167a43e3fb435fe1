package dev.readproof.auditlog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The policy under which a call was answered.
 *
 * @param sha256 the hash of its file
 * @param accepted the findings that the login was served in spite of
 */
public record PolicyUse(String sha256, @Nullable String tenant, List<String> accepted) {}
