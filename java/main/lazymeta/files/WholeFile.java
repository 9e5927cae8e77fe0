package lazymeta.files;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;

/**
 * Writes a file whole or not at all. An earlier file of that name stays until the new one is done.
 */
public final class WholeFile {
  /** What goes into the file. */
  public interface Content {
    void writeTo(OutputStream out) throws Exception;
  }

  private WholeFile() {}

  /** Checks before a long run that each target can be written, and is not one of the inputs. */
  public static void checkTargets(List<String> inputs, String... targets) throws IOException {
    List<Path> taken = new ArrayList<>();
    inputs.forEach(input -> taken.add(Path.of(input)));
    for (String target : targets) {
      if (target.isEmpty()) {
        continue;
      }
      Path path = Path.of(target).toAbsolutePath();
      Path existing = Files.exists(path) ? path : path.getParent();
      if (Files.isDirectory(path)
          || !Files.isDirectory(path.getParent())
          || !Files.isWritable(existing)) {
        throw new IOException("Cannot write " + target + ". Name a file in a writable folder.");
      }
      for (Path other : taken) {
        if (path.equals(other)
            || (Files.exists(path) && Files.exists(other) && Files.isSameFile(path, other))) {
          throw new IOException("Writing " + target + " would overwrite another file of this run.");
        }
      }
      taken.add(path);
    }
  }

  /** Compresses the content if the name ends in ".gz". */
  public static void write(String name, Content content) throws Exception {
    Path target = Path.of(name).toAbsolutePath();
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw new IOException("Cannot write " + name + ": it is no ordinary file.");
    }
    // A link stays a link.
    target = Files.exists(target) ? target.toRealPath() : target;
    Path draft = target.resolveSibling("." + UUID.randomUUID() + ".part");
    // Removes the draft if the user presses Ctrl-C.
    draft.toFile().deleteOnExit();
    try {
      try (OutputStream plain = new BufferedOutputStream(open(draft, name));
          OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
        keepPermissions(target, draft);
        content.writeTo(out);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Before anything is written, since a model holds the rows that it was trained on. */
  private static void keepPermissions(Path target, Path draft) throws IOException {
    if (Files.exists(target)
        && draft.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
    }
  }

  private static OutputStream open(Path draft, String name) throws IOException {
    try {
      return Files.newOutputStream(draft);
    } catch (IOException e) {
      throw new IOException("Cannot write " + name + ": its folder is missing or read-only.", e);
    }
  }
}
