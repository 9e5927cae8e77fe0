package lazymeta.core;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import weka.core.WekaPackageManager;

/**
 * Loads the core from the jar on first use. Loading any earlier would slow WEKA's start, because
 * WEKA instantiates every scheme just to list it.
 */
public final class NativeLibrary {
  private static final String OVERRIDE = "lazymeta.library";
  private static final String PREFIX = "lazymeta-native-";
  private static final String FILE_NAME = System.mapLibraryName("lazymeta");
  private static final String BUILD_IT =
      "build it with `cargo build --release` and start Java with -D"
          + OVERRIDE
          + "=<path of "
          + FILE_NAME
          + ">.";

  private static volatile boolean loaded;

  private NativeLibrary() {}

  /** The vector instructions that the core uses on this processor. */
  public static String instructionSet() {
    load();
    return Native.instructionSet();
  }

  /**
   * Whether standard error is a terminal. Java's own test covers only standard input and output.
   */
  public static boolean stderrIsTerminal() {
    load();
    return Native.stderrIsTerminal();
  }

  /** The nanoseconds that the core's own threads have worked for the calling one. */
  public static long helpReceived() {
    load();
    return Native.helpReceived();
  }

  static void load() {
    if (!loaded) {
      loadOnce();
    }
  }

  @SuppressWarnings("restricted")
  private static synchronized void loadOnce() {
    if (loaded) {
      return;
    }
    try {
      String override = System.getProperty(OVERRIDE);
      if (override == null) {
        loadFromJar();
      } else {
        System.load(new File(override).getAbsolutePath());
      }
      loaded = true;
    } catch (UnsatisfiedLinkError e) {
      throw failure("-D" + OVERRIDE + " must name the built library. " + e.getMessage(), e);
    } catch (IllegalCallerException e) {
      throw failure("start Java with --enable-native-access=ALL-UNNAMED", e);
    }
  }

  private static void loadFromJar() {
    String platform = platform();
    URL library = NativeLibrary.class.getResource("/lazymeta/native/" + platform + "/" + FILE_NAME);
    if (library == null) {
      throw failure("this package has none for " + platform + ", so " + BUILD_IT, null);
    }
    // The temporary folder may be read-only or mounted noexec.
    List<Supplier<Path>> folders =
        List.of(
            () -> Path.of(System.getProperty("java.io.tmpdir")),
            () -> WekaPackageManager.WEKA_HOME.toPath().resolve("lazymeta"));
    StringJoiner causes = new StringJoiner("; ", " It failed with: ", "");
    for (Supplier<Path> folder : folders) {
      try {
        loadCopy(library, folder.get().toAbsolutePath());
        return;
      } catch (IOException | InvalidPathException | UnsatisfiedLinkError e) {
        causes.add(e.toString());
      }
    }
    throw failure(
        "set -Djava.io.tmpdir to a folder that can be written and allows execution. If the library"
            + " does not suit this system, as on a Linux without glibc, "
            + BUILD_IT
            + causes,
        null);
  }

  @SuppressWarnings("restricted")
  private static void loadCopy(URL library, Path folder) throws IOException {
    File copy = createCopyFile(folder);
    try {
      InputStream held = writeAndHold(library, copy);
      try (held) {
        System.load(copy.getPath());
      }
    } finally {
      if (!copy.delete()) {
        deleteLeftovers(folder);
      }
    }
  }

  /**
   * Writes the copy and keeps it open. On Windows, that stops another JVM from deleting it as a
   * leftover.
   */
  private static InputStream writeAndHold(URL library, File copy) throws IOException {
    URLConnection connection = library.openConnection();
    // The cache would keep the jar open, and give its old content to the next version's classes.
    connection.setUseCaches(false);
    try (OutputStream out = new FileOutputStream(copy);
        InputStream in = connection.getInputStream()) {
      in.transferTo(out);
      return new FileInputStream(copy);
    }
  }

  /**
   * A unique name keeps class loaders, parallel JVMs and package versions apart. We avoid {@code
   * Files.createTempFile}, which fails for every folder if the locale cannot encode the name of the
   * temporary folder.
   */
  private static File createCopyFile(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    // A secure generator is slow to start, and not needed: createFile refuses a name that exists.
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path copy = folder.resolve(PREFIX + unique + "-" + FILE_NAME);
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createFile(
          copy, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createFile(copy);
    }
    return copy.toFile();
  }

  /**
   * Windows cannot delete a loaded library, so each run deletes the copies that earlier runs left.
   */
  private static void deleteLeftovers(Path folder) {
    File[] copies =
        folder
            .toFile()
            .listFiles((in, name) -> name.startsWith(PREFIX) && name.endsWith(FILE_NAME));
    if (copies != null) {
      List.of(copies).forEach(File::delete);
    }
  }

  private static String platform() {
    String os = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ")[0];
    String processor = System.getProperty("os.arch");
    return ("mac".equals(os) ? "macos" : os) + "-" + processor.replace("amd64", "x86_64");
  }

  private static IllegalStateException failure(String remedy, Throwable cause) {
    return new IllegalStateException("LazyMeta cannot load its native library: " + remedy, cause);
  }
}
