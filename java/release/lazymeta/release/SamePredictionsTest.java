package lazymeta.release;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import lazymeta.Jvm;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weka.core.SerializationHelper;

/**
 * Each platform installs the release, and must predict what this machine's own build does, which is
 * the one that the other tests check.
 */
class SamePredictionsTest {
  @TempDir static Path folder;
  private static List<Case> cases;

  @BeforeAll
  static void buildEverywhere() throws Exception {
    cases = Case.all();
    Files.write(folder.resolve("cases.txt"), cases.stream().map(each -> each.scheme).toList());
    for (int number = 0; number < cases.size(); number++) {
      SerializationHelper.write(folder + "/" + number + ".train", cases.get(number).train);
      SerializationHelper.write(folder + "/" + number + ".test", cases.get(number).test);
    }
    installAndBuild(Platform.LINUX_X86_64, expected(), "lazymeta.test.hostPackage");
    for (Platform platform : Platform.values()) {
      installAndBuild(platform, home(platform), "lazymeta.test.package");
    }
  }

  @ParameterizedTest
  @EnumSource
  void buildsTheSameModels(Platform platform) throws Exception {
    assertAsExpected(platform, "built");
  }

  @ParameterizedTest
  @EnumSource
  void loadsTheModelsOfTheOthers(Platform platform) throws Exception {
    Set<Platform> others = EnumSet.complementOf(EnumSet.of(platform));
    predict(platform, home(platform), others);
    for (Platform other : others) {
      assertAsExpected(platform, other.name());
    }
  }

  private static void assertAsExpected(Platform platform, String origin) throws Exception {
    for (int number = 0; number < cases.size(); number++) {
      Case compared = cases.get(number);
      double[][] expected = Predictor.read(expected().resolve(number + ".built"));
      double[][] actual = Predictor.read(home(platform).resolve(number + "." + origin));
      for (int query = 0; query < compared.test.size(); query++) {
        String where = compared + ", model " + origin + ", query " + query;
        assertArrayEquals(expected[query], actual[query], compared.tolerance, where);
      }
    }
  }

  private static void installAndBuild(Platform platform, Path home, String zipProperty)
      throws Exception {
    Files.createDirectory(home);
    String zip = System.getProperty(zipProperty);
    run(
        platform,
        home,
        List.of("weka.core.WekaPackageManager", "-offline", "-install-package", zip));
    predict(platform, home, Set.of());
  }

  private static void predict(Platform platform, Path home, Set<Platform> modelsFrom)
      throws Exception {
    List<String> arguments = new ArrayList<>(List.of(Predictor.class.getName(), folder.toString()));
    modelsFrom.forEach(other -> arguments.add(home(other).toString()));
    assertEquals(platform.banner, run(platform, home, arguments).out.strip());
  }

  /** The class path lacks our jar, which must come from the installed package. */
  private static Jvm.Outcome run(Platform platform, Path home, List<String> arguments)
      throws Exception {
    String classPath =
        System.getProperty("lazymeta.test.weka")
            + File.pathSeparator
            + System.getProperty("lazymeta.test.predictor");
    Jvm jvm = Jvm.likeThis(home);
    ProcessBuilder java = jvm.process("-cp", classPath);
    java.command().addAll(arguments);
    Jvm.Outcome outcome = jvm.run(platform.adapt(java));
    assertEquals(0, outcome.status, () -> platform + ": " + outcome);
    return outcome;
  }

  private static Path expected() {
    return folder.resolve("expected");
  }

  private static Path home(Platform platform) {
    return folder.resolve(platform.name());
  }
}
