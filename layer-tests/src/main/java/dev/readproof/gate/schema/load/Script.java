package dev.readproof.gate.schema.load;

import dev.readproof.gate.model.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * One file of SQL, as psql would read it.
 *
 * @param dumpedBy the major version of the pg_dump that wrote it, or 0
 */
record Script(String name, List<ScriptStep> steps, int dumpedBy) {
  private static final long MAX_MEGABYTES = 256;
  private static final Pattern DUMPED_BY =
      Pattern.compile("^-- Dumped by pg_dump version (\\d{1,2})", Pattern.MULTILINE);

  static Script read(Path file) {
    String name = nameOf(file);
    String text = text(file, new Location(name, 1)).replaceAll("\r\n?", "\n");
    Matcher dump = DUMPED_BY.matcher(text);
    return new Script(
        name, new Splitter(name, text).steps(), dump.find() ? Integer.parseInt(dump.group(1)) : 0);
  }

  /** Relative to the working directory where it is inside it, as code scanning wants. */
  static String nameOf(Path file) {
    Path here = Path.of("").toAbsolutePath();
    Path absolute = file.toAbsolutePath().normalize();
    return (absolute.startsWith(here) ? here.relativize(absolute) : absolute)
        .toString()
        .replace('\\', '/');
  }

  private static String text(Path file, Location start) {
    if (!Files.exists(file)) {
      throw new LoadFailure("There is no file or folder " + file + ".");
    }
    // Windows PowerShell turns `pg_dump > file` into UTF-16.
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setPath(file)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      if (Files.size(file) > MAX_MEGABYTES << 20) {
        throw new LoadFailure(
            start, "It is over " + MAX_MEGABYTES + " MB. Dump it with --schema-only.");
      }
      Charset charset =
          Charset.forName(Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
      String text = charset.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
      if (text.indexOf('\0') >= 0) {
        throw new CharacterCodingException();
      }
      return text;
    } catch (CharacterCodingException e) {
      throw new LoadFailure(
          start,
          "It is not UTF-8 text. Use `pg_dump --format=plain --encoding=UTF8`, or turn an archive"
              + " into SQL with `pg_restore --file`.");
    } catch (IOException e) {
      throw new LoadFailure(start, "It cannot be read: " + e.getMessage());
    }
  }
}
