package dev.readproof.protocol.http;

import dev.readproof.connection.Loopback;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;

/**
 * Stops a web page from reaching the server through a visitor's browser, by DNS rebinding or
 * otherwise. Loopback names are always allowed, since no foreign page has one.
 *
 * @param hosts further names that the Host header may have, in lower case
 * @param origins further values that the Origin header may have, in lower case
 */
record RequestOrigins(Set<String> hosts, Set<String> origins) {
  private static final Pattern ORIGIN = Pattern.compile("https?://(\\[.*]|[^:]*)(?::\\d+)?");

  void check(Request request) {
    String host = Request.getServerName(request).toLowerCase(Locale.ROOT);
    if (!hosts.contains(host) && !Loopback.isLoopback(host)) {
      throw new Rejection(HttpStatus.FORBIDDEN_403, "This Host is not allowed; see --allow-host.");
    }
    for (String header : request.getHeaders().getValuesList(HttpHeader.ORIGIN)) {
      String origin = header.toLowerCase(Locale.ROOT);
      if (!origins.contains(origin) && !isOnLoopback(origin)) {
        throw new Rejection(
            HttpStatus.FORBIDDEN_403, "This Origin is not allowed; see --allow-origin.");
      }
    }
  }

  private static boolean isOnLoopback(String origin) {
    Matcher parts = ORIGIN.matcher(origin);
    return parts.matches() && Loopback.isLoopback(parts.group(1));
  }
}
