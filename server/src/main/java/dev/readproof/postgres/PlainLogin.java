package dev.readproof.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Set;

/**
 * Makes the driver log in as psql does. The driver always sends a time zone and a date style, which
 * hide those of the server, the database and the login for good, so they are taken out of its
 * start-up packet. It also hangs up on any date style but ISO, so it is not told the one in force.
 */
final class PlainLogin {
  private static final Set<String> NOT_SENT = Set.of("TimeZone", "DateStyle");
  private static final String NOT_TOLD = "DateStyle";
  private static final int PROTOCOL_MAJOR = 3;
  private static final int MAX_MESSAGE_BYTES = 1 << 20;

  private boolean packetSent;
  private boolean loggingIn;
  private ByteBuffer message = ByteBuffer.allocate(0);

  /** Whether the connection logged in through this class, as one under Kerberos does not. */
  static boolean wasUsed(Wire wire) {
    return wire.driver.getParameterStatus(NOT_TOLD) == null;
  }

  OutputStream output(OutputStream socket) {
    return new FilterOutputStream(socket) {
      @Override
      public void write(byte[] buffer, int offset, int length) throws IOException {
        if (!packetSent && isStartUpPacket(ByteBuffer.wrap(buffer, offset, length))) {
          packetSent = true;
          loggingIn = true;
          byte[] packet = withoutDefaults(buffer, offset, length);
          out.write(packet, 0, packet.length);
        } else {
          out.write(buffer, offset, length);
        }
      }
    };
  }

  /** It alone begins with its own length and the protocol's version. */
  private static boolean isStartUpPacket(ByteBuffer bytes) {
    int length = bytes.remaining();
    return length > 8 && bytes.getInt() == length && bytes.getShort() == PROTOCOL_MAJOR;
  }

  private static byte[] withoutDefaults(byte[] packet, int offset, int length) {
    String[] words = new String(packet, offset + 8, length - 9, ISO_8859_1).split("\0", -1);
    StringBuilder kept = new StringBuilder();
    for (int i = 0; i + 1 < words.length; i += 2) {
      if (!NOT_SENT.contains(words[i])) {
        kept.append(words[i]).append('\0').append(words[i + 1]).append('\0');
      }
    }
    byte[] pairs = kept.append('\0').toString().getBytes(ISO_8859_1);
    return ByteBuffer.allocate(8 + pairs.length)
        .putInt(8 + pairs.length)
        .put(packet, offset + 4, 4)
        .put(pairs)
        .array();
  }

  InputStream input(InputStream socket) {
    return new FilterInputStream(socket) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        while (loggingIn && !message.hasRemaining()) {
          readMessage(new DataInputStream(in));
        }
        if (!message.hasRemaining()) {
          return in.read(buffer, offset, length);
        }
        int count = Math.min(length, message.remaining());
        message.get(buffer, offset, count);
        return count;
      }
    };
  }

  private void readMessage(DataInputStream in) throws IOException {
    byte[] head = new byte[5];
    in.readFully(head);
    int length = ByteBuffer.wrap(head).getInt(1) - 4;
    if (length < 0 || length > MAX_MESSAGE_BYTES) {
      throw new IOException("The server does not speak PostgreSQL's protocol");
    }
    byte[] body = new byte[length];
    in.readFully(body);
    loggingIn = head[0] != 'Z';
    if (head[0] != 'S' || !new String(body, ISO_8859_1).startsWith(NOT_TOLD + '\0')) {
      message = ByteBuffer.allocate(5 + length).put(head).put(body).flip();
    }
  }
}
