package dev.readproof.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.support.HttpServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.List;

/** Requests that Java's own client will not send: a chosen Host, a false length, a hang-up. */
final class RawHttp {
  private RawHttp() {}

  static Socket post(HttpServer server, String host, long length, String body) throws IOException {
    Socket socket = new Socket(server.endpoint().getHost(), server.endpoint().getPort());
    String request =
        String.join(
            "\r\n",
            "POST /mcp HTTP/1.1",
            "Host: " + host,
            "Authorization: Bearer " + HttpServer.TOKEN,
            "Content-Type: application/json",
            "Content-Length: " + length,
            "",
            body);
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }

  static Socket post(HttpServer server, String host, String body) throws IOException {
    return post(server, host, body.length(), body);
  }

  /** The status line and the headers. */
  static List<String> head(Socket socket) throws IOException {
    try (socket) {
      return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
          .lines()
          .takeWhile(line -> !line.isEmpty())
          .toList();
    }
  }

  static int status(Socket socket) throws IOException {
    return Integer.parseInt(head(socket).get(0).split(" ", -1)[1]);
  }
}
