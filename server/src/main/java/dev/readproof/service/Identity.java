package dev.readproof.service;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a bearer token says of whoever sent it. */
public record Identity(String subject, List<String> groups, @Nullable String tenant) {}
