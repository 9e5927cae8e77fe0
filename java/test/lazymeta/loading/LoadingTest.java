package lazymeta.loading;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lazymeta.Jvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loading on this machine, and the remedy in each refusal. */
class LoadingTest extends LoadingContract {
  private static final String UNSUPPORTED = "-Dos.arch=sparcv9";

  @Override
  protected ProcessBuilder onPlatform(ProcessBuilder java) {
    return java;
  }

  @Override
  protected int copiesLeft() {
    return OS.WINDOWS.isCurrentOs() ? 1 : 0;
  }

  @ParameterizedTest
  @ValueSource(strings = {"noexec", "ro"})
  @EnabledOnOs(OS.LINUX)
  void survivesATemporaryFolderThatIsMounted(String option) throws Exception {
    assertPrints(mounting(temporary, option, java(PROBE)), Probe.ANSWER);
    assertTrue(Files.isDirectory(folder.resolve("weka-home/lazymeta")));
    assertNoPile();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void withNoUsableFolderNamesBothAndTheRemedy() throws Exception {
    Path home = Files.createDirectory(folder.resolve("weka-home"));
    ProcessBuilder java = mounting(home, "noexec", mounting(temporary, "ro", java(PROBE)));
    assertPrints(java, NO_FOLDER + "/temp.*/weka-home/lazymeta.*");
  }

  /** Services and containers often run in this locale, where Java cannot spell the folder. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void survivesAnAccentedTemporaryFolderInTheAsciiLocale() throws Exception {
    temporary = Files.createDirectory(folder.resolve("éphémère"));
    ProcessBuilder java = java(PROBE);
    java.environment().put("LC_ALL", "C");
    assertPrints(java, Probe.ANSWER);
  }

  @Test
  void thePackageNamesTheLicenceOfEachLibraryInIt() throws Exception {
    try (FileSystem zip =
            FileSystems.newFileSystem(
                Path.of(System.getProperty("lazymeta.test.package")), (ClassLoader) null);
        DirectoryStream<Path> jars = Files.newDirectoryStream(zip.getPath("lib"), "*.jar")) {
      String notices = Files.readString(zip.getPath("lib/NOTICES.txt"));
      jars.forEach(jar ->
          assertTrue(notices.matches("(?s).*" + jar.getFileName() + ": \\w.*"), jar.toString()));
      assertTrue(Files.readString(zip.getPath("NOTICES.txt")).contains("\nfaer "));
    }
  }

  @Test
  void anUnsupportedPlatformIsToldToBuildTheLibrary() throws Exception {
    String remedy = ".*-sparcv9.*cargo build --release.*-Dlazymeta.library=.*";
    assertPrints(java(UNSUPPORTED, PROBE), REFUSAL + remedy);

    Path built = Path.of("target", "release", System.mapLibraryName("lazymeta")).toAbsolutePath();
    assertPrints(java(UNSUPPORTED, "-Dlazymeta.library=" + built, PROBE), Probe.ANSWER);
  }

  /** To the loader a broken library looks like one for another C library, as on Alpine. */
  @Test
  void aLibraryThatDoesNotLinkIsToldToBeBuiltToo() throws Exception {
    String older = Archives.older(Archives.jar(), folder).toString();
    ProcessBuilder java = java(Container.class.getName(), "redeploy", older);
    assertPrints(java, REFUSAL + ".*cargo build --release.*");
    assertNoPile();
  }

  @Test
  void aWrongOverrideIsNamed() throws Exception {
    ProcessBuilder java = java("-Dlazymeta.library=nowhere", PROBE);
    assertPrints(java, REFUSAL + "-Dlazymeta.library must name .*nowhere");
  }

  @Test
  @EnabledForJreRange(minVersion = 24)
  void deniedNativeAccessIsToldTheFlag() throws Exception {
    String deny = "--illegal-native-access=deny";
    String allow = "--enable-native-access=ALL-UNNAMED";
    assertPrints(java(deny, PROBE), REFUSAL + ".*" + allow + ".*");
    assertNoPile();

    Jvm.Outcome allowed = run(java(deny, allow, PROBE));
    assertPrinted(allowed, Probe.ANSWER);
    assertFalse(allowed.err.contains("WARNING"), allowed::toString);
  }

  /** Mounts in a namespace that ends with the process. Permissions would not stop root. */
  private ProcessBuilder mounting(Path target, String option, ProcessBuilder process)
      throws Exception {
    String script = "mount -t tmpfs -o " + option + " tmpfs \"$0\" && exec \"$@\"";
    List<String> mount = List.of("unshare", "-rm", "sh", "-c", script, target.toString());
    ProcessBuilder trial = new ProcessBuilder("true");
    trial.command().addAll(0, mount);
    assumeTrue(run(trial).status == 0, "this system allows no private mounts");
    process.command().addAll(0, mount);
    return process;
  }
}
