package lazymeta.loading;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import lazymeta.core.NativeLibrary;

/** The jar and package under test, and older releases of them. */
final class Archives {
  private static final String VERSION =
      wekaPackage().getFileName().toString().replaceAll("^LazyMeta-|\\.zip$", "");

  private Archives() {}

  static Path jar() throws URISyntaxException {
    return Path.of(NativeLibrary.class.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  static Path wekaPackage() {
    return Path.of(System.getProperty("lazymeta.test.package"));
  }

  /** Writes version 0.0.1 of a jar or package. Its libraries don't load, so any use shows. */
  static Path older(Path archive, Path folder) throws IOException {
    Path older = folder.resolve(older(archive.getFileName().toString()));
    return Files.write(older, older(Files.readAllBytes(archive)));
  }

  private static byte[] older(byte[] archive) throws IOException {
    ByteArrayOutputStream older = new ByteArrayOutputStream();
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(archive));
        ZipOutputStream out = new ZipOutputStream(older)) {
      out.setLevel(Deflater.BEST_SPEED);
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        out.putNextEntry(new ZipEntry(older(entry.getName())));
        out.write(olderEntry(entry.getName(), in.readAllBytes()));
      }
    }
    return older.toByteArray();
  }

  private static String older(String text) {
    return text.replace(VERSION, "0.0.1");
  }

  private static byte[] olderEntry(String name, byte[] content) throws IOException {
    if (name.matches("lazymeta/native/.+/.+")) {
      return new byte[0];
    }
    if (name.matches("LazyMeta.*\\.jar")) {
      return older(content);
    }
    if ("Description.props".equals(name)) {
      return older(new String(content, StandardCharsets.UTF_8)).getBytes(StandardCharsets.UTF_8);
    }
    return content;
  }
}
