package lazymeta.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import lazymeta.Jvm;
import lazymeta.report.Charts;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tools from the installed zip, through {@code weka.Run}. */
class InstalledToolsTest {
  /** Stops WEKA's own warnings about native linear algebra. */
  private static final String QUIET =
      "-Dcom.github.fommil.netlib.ARPACK=com.github.fommil.netlib.F2jARPACK";

  /** As the README has it. Without it, Java prints a warning of its own. */
  private static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

  private static Jvm jvm;
  private static Fixture files;

  @BeforeAll
  static void install(@TempDir Path folder) throws Exception {
    jvm = Jvm.withPackage(folder);
    files = new Fixture(folder);
  }

  private static Jvm.Outcome run(int status, String command) throws Exception {
    String line = String.join(" ", QUIET, NATIVE_ACCESS, "weka.Run", command);
    ProcessBuilder process = jvm.process(files.words(line));
    process.environment().remove("DISPLAY");
    Jvm.Outcome outcome = jvm.run(process);
    assertEquals(status, outcome.status, outcome::toString);
    return outcome;
  }

  @Test
  void explainsBySavedModelWhateverTheOrderOfLabels() throws Exception {
    files.write("test.csv", "size,colour,kind\n9,green,pear\n1,red,apple\n");
    run(0, "LazyMeta -t @fruit.csv -R 0.3 -no-cv -d @fruit.model.gz");
    JsonObject json = Fixture.json(run(0, "LazyExplain -l @fruit.model.gz -T @test.csv -json").out);
    assertEquals("pear", json.get("prediction").getAsString());
    assertEquals(2, json.getAsJsonArray("neighbours").size());
    assertTrue(json.get("model").getAsString().contains(": pear"));
  }

  @Test
  void drawsTheCurveWithoutADisplay() throws Exception {
    String table =
        run(0, "LazyRadiusCurve -t @glass.arff -W \"LazyMeta -W OneR\" -csv @c.csv -png @c.png")
            .out;
    List<String> csv = Files.readAllLines(files.path("c.csv"));
    assertTrue(csv.get(0).startsWith("radius,percent_correct,eager_percent_correct,"));
    assertEquals(table.lines().dropWhile(line -> !line.contains("Radius")).count(), csv.size());
    BufferedImage chart = ImageIO.read(files.path("c.png").toFile());
    int[] pixels =
        chart.getRGB(0, 0, chart.getWidth(), chart.getHeight(), null, 0, chart.getWidth());
    int line = Charts.colour(0).getRGB();
    assertTrue(Arrays.stream(pixels).filter(pixel -> pixel == line).count() > 1000);
  }

  @Test
  void drawsAStudysFiguresWithThePackagesLibraries() throws Exception {
    assertTrue(
        run(0, "LazyStudy -t @glass.arff -W OneR -R 0.2 -no-auto -runs 1 -o @study")
            .out
            .contains("r=0.2"));
    for (String kind : List.of("svg", "pdf", "png")) {
      assertTrue(Files.size(files.path("study/figure." + kind)) > 5000, kind);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"LazyExplain", "LazyRadiusCurve", "LazyStudy"})
  void helpsAndFailsInOneLine(String tool) throws Exception {
    assertTrue(run(0, tool + " -h").out.contains("-W <scheme>"));
    files.write("ragged.csv", "x,y,kind\n1,2,a\n3,b\n");
    Jvm.Outcome failure = run(1, tool + " -t @ragged.csv");
    assertEquals("", failure.out);
    assertTrue(failure.err.matches(tool + ": Cannot read .*line: 3.*\\R"), failure::toString);
  }
}
