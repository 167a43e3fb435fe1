package dev.readproof.auditlog;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import org.jspecify.annotations.Nullable;

/**
 * How a log ends, which is all that a writer needs to know.
 *
 * @param last the last record
 * @param torn the hash of the incomplete lines after it
 * @param midLine whether the last byte is no line end
 */
record LogTail(@Nullable ChainLink last, @Nullable String torn, boolean midLine) {
  static LogTail of(RandomAccessFile file) throws IOException {
    long size = file.length();
    for (int window = 1 << 12; window <= 16 * LogLineReader.MAX_LINE_BYTES; window *= 4) {
      byte[] bytes = new byte[(int) Math.min(size, window)];
      file.seek(size - bytes.length);
      file.readFully(bytes);
      LogLineReader lines = new LogLineReader(new ByteArrayInputStream(bytes));
      ChainLink last = null;
      String torn = null;
      boolean foreign = false;
      for (String line = lines.next(); line != null; line = lines.next()) {
        ChainLink link = ChainLink.of(line);
        if (link != null) {
          last = link;
          torn = null;
        } else if (ChainLink.couldBegin(line)) {
          torn = ChainLink.tornHash(torn, line);
        } else {
          foreign = true;
        }
      }
      if (last != null || (bytes.length == size && !foreign)) {
        return new LogTail(last, torn, size > 0 && bytes[bytes.length - 1] != '\n');
      }
    }
    throw new IOException(
        "it holds something other than an audit log of version " + ChainLink.VERSION);
  }
}
