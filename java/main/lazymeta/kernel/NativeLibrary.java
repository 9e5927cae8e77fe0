package lazymeta.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import weka.core.WekaPackageManager;

/** Loads the kernel from the jar on first use. WEKA instantiates every scheme just to list it. */
public final class NativeLibrary {
  private static final String OVERRIDE = "lazymeta.library";
  private static final String PREFIX = "lazymeta-native-";
  private static final String FILE_NAME = System.mapLibraryName("lazymeta");

  private static volatile boolean loaded;

  private NativeLibrary() {}

  /** The vector instructions that the kernel uses on this processor. */
  public static String instructionSet() {
    load();
    return Native.instructionSet();
  }

  /** Whether a person sees standard error. Java can only ask that of input and output together. */
  public static boolean stderrIsTerminal() {
    load();
    return Native.stderrIsTerminal();
  }

  static void load() {
    if (!loaded) {
      loadOnce();
    }
  }

  private static synchronized void loadOnce() {
    if (loaded) {
      return;
    }
    try {
      String override = System.getProperty(OVERRIDE);
      if (override == null) {
        loadFromJar();
      } else {
        System.load(Path.of(override).toAbsolutePath().toString());
      }
      loaded = true;
    } catch (UnsatisfiedLinkError e) {
      throw failure("-D" + OVERRIDE + " must name the built library. " + e.getMessage(), e);
    } catch (IllegalCallerException e) {
      throw failure("start Java with --enable-native-access=ALL-UNNAMED", e);
    } catch (SecurityException e) {
      throw failure("start Java with the package's remote.policy. " + e.getMessage(), e);
    }
  }

  private static void loadFromJar() {
    String platform = platform();
    URL library = NativeLibrary.class.getResource("/lazymeta/native/" + platform + "/" + FILE_NAME);
    if (library == null) {
      throw failure(
          "this package has none for "
              + platform
              + ". Build it with `cargo build --release` and start Java with -D"
              + OVERRIDE
              + "=<path of "
              + FILE_NAME
              + ">",
          null);
    }
    // The temporary folder may be read-only or mounted noexec.
    List<Supplier<Path>> folders =
        List.of(
            () -> Path.of(System.getProperty("java.io.tmpdir")),
            () -> WekaPackageManager.WEKA_HOME.toPath().resolve("lazymeta"));
    StringBuilder causes = new StringBuilder();
    for (Supplier<Path> folder : folders) {
      try {
        loadCopy(library, folder.get().toAbsolutePath());
        return;
      } catch (IOException | InvalidPathException | UnsatisfiedLinkError e) {
        causes.append(' ').append(e);
      }
    }
    throw failure(
        "set -Djava.io.tmpdir to a folder that can be written and allows execution." + causes,
        null);
  }

  /** A unique name serves a second class loader, a parallel JVM and an upgrade alike. */
  private static void loadCopy(URL library, Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path copy = Files.createTempFile(folder, PREFIX, "-" + FILE_NAME);
    try {
      try (InputStream in = library.openStream();
          OutputStream out = Files.newOutputStream(copy)) {
        in.transferTo(out);
      }
      System.load(copy.toString());
    } finally {
      if (!copy.toFile().delete()) {
        deleteLeftovers(folder);
      }
    }
  }

  /** Windows keeps a library while it is loaded, so each run deletes those of earlier runs. */
  private static void deleteLeftovers(Path folder) {
    // A younger copy may be about to be loaded by another JVM.
    long cutOff = Instant.now().minus(Duration.ofMinutes(1)).toEpochMilli();
    try (DirectoryStream<Path> copies = Files.newDirectoryStream(folder, PREFIX + "*")) {
      for (Path copy : copies) {
        if (copy.toFile().lastModified() < cutOff) {
          copy.toFile().delete();
        }
      }
    } catch (IOException ignored) {
      // The library is loaded all the same, and the next run tries again.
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
