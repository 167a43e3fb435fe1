package dev.readproof.gate.schema.load.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.readproof.gate.model.Location;
import dev.readproof.gate.schema.load.LoadFailure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.postgresql.core.Encoding;

/** A file's text, in the encoding that the file itself declares. */
public final class ScriptFile {
  private static final long MAX_MEGABYTES = 256;
  private static final Pattern DECLARATION =
      Pattern.compile(
          "(?im)(?:^|;)\\h*(?:SET\\s+(?:(?:SESSION|LOCAL)\\s+)?"
              + "(?:client_encoding\\s*(?:=|TO)|NAMES\\b)|\\\\encoding)\\s*['\"]?([\\w-]+)");

  private ScriptFile() {}

  /** Every line of the result ends in a line feed alone. */
  public static String read(Path file) {
    if (!Files.exists(file)) {
      throw new LoadFailure("There is no file or folder " + file + ".");
    }
    // A file is read more than once, and a pipe would be empty from the second time on.
    if (!Files.isRegularFile(file)) {
      throw new LoadFailure(
          file + " is a pipe or a device. Save its text in a file, and give that.");
    }
    Location start = new Location(Script.nameOf(file), 1);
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
      byte[] bytes = in.readAllBytes();
      Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : declaredIn(bytes);
      return decode(bytes, charset, start).replaceAll("\r\n?", "\n");
    } catch (IOException e) {
      throw new LoadFailure(start, "It cannot be read: " + e.getMessage());
    }
  }

  /** UTF-8, unless the file names one other encoding and no more. */
  private static Charset declaredIn(byte[] bytes) {
    List<String> names =
        DECLARATION
            .matcher(new String(bytes, ISO_8859_1))
            .results()
            .map(name -> name.group(1).toUpperCase(Locale.ROOT))
            .filter(name -> !name.equals("DEFAULT"))
            .distinct()
            .toList();
    String name = names.size() == 1 && !names.contains("SQL_ASCII") ? names.get(0) : "UTF8";
    // The driver knows all the other names.
    String windows = name.replaceFirst("^WIN(?=125[0-8]$|866$|874$)", "cp");
    return Charset.forName(Encoding.getDatabaseEncoding(windows).name());
  }

  private static String decode(byte[] bytes, Charset charset, Location start) {
    try {
      String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (text.indexOf('\0') >= 0) {
        throw new CharacterCodingException();
      }
      return text;
    } catch (CharacterCodingException e) {
      throw new LoadFailure(
          start,
          ("It is not %s text. Save it as UTF-8, name its encoding with SET client_encoding, or"
                  + " turn an archive into SQL with `pg_restore --file`.")
              .formatted(charset));
    }
  }
}
