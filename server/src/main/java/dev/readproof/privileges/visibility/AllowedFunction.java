package dev.readproof.privileges.visibility;

import org.jspecify.annotations.Nullable;

/**
 * A function that queries may call although the AST layer would refuse it, with every overload.
 *
 * @param definition the hash of the code that was reviewed. Without it, nothing is allowed yet.
 */
public record AllowedFunction(PolicyName name, @Nullable String definition) {}
