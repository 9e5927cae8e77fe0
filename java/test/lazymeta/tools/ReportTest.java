package lazymeta.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lazymeta.Jvm;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The page that LazyPredict's {@code -report} writes. */
class ReportTest {
  private static final String MARKUP =
      "</svg></td><img src=x onerror=alert(1)><script>document.title=1</script>&amp;";

  private Fixture files;

  @BeforeEach
  void makeFolder(@TempDir Path folder) throws Exception {
    files = new Fixture(folder);
  }

  private String page(String commandLine) throws Exception {
    files.output(new LazyPredict(), commandLine + " -report @report.html");
    return Files.readString(files.path("report.html"));
  }

  /** The text under a heading, up to the next. */
  private static String section(String page, String heading) {
    return page.split("<h2>" + heading)[1]
        .split("<h2>")[0]
        .replaceAll("<[^>]*>|\n", " ")
        .replaceAll(" +", " ");
  }

  /** Sizes above 50 are high, but row 7 is mislabelled. New rows are larger, and one is huge. */
  private String pageOfSizes(String name, String high) throws Exception {
    IntFunction<String> label = row -> row % 100 > 50 || row == 7 ? high : "low";
    String names = "id," + name + ",idle,empty,kind " + name;
    files.write(
        "known.csv",
        names,
        400,
        row ->
            "k"
                + row
                + ","
                + (row % 100 + row / 400.0)
                + ","
                + row * 7 % 13
                + ",,"
                + label.apply(row));
    files.write(
        "new.csv",
        names,
        150,
        row ->
            name
                + row
                + ","
                + (row == 3 ? 9000 : 40 + row % 60)
                + ","
                + row * 5 % 13
                + ",,"
                + label.apply(40 + row % 60));
    return page("-t @known.csv -T @new.csv -id id");
  }

  @Test
  void findsWhatWasPlanted() throws Exception {
    String page = pageOfSizes("size", "high");
    assertTrue(page.contains("<p class=verdict>The model is much better than guessing"));
    assertTrue(section(page, "Scores").contains("On 150 new rows"));
    assertTrue(section(page, "Finding").contains("Calibration"));
    assertTrue(section(page, "What the model goes by").matches(".*? size .*? idle .*"));
    assertTrue(section(page, "Training rows to check").contains("Suspicion k7 high low ("));
    assertTrue(
        section(page, "Unusual new rows").matches(".*Unusualness size3 .* size = 9000 100.0.*"));
    assertTrue(
        section(page, "How the new rows differ")
            .matches(".*Difference size typically 50.* typically 6\\d, [^%]* % *"));
    assertTrue(section(page, "How each column was read").contains("empty left out empty"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "x,y|1,a;LazyBlend",
        "x,y|1,5.5|2,5.5|3,5.5;LazyBlend",
        "x,y|1,1e300|2,-1e300|3,0|4,7|5,1|6,2|7,3|8,4|9,5|10,6|11,1;LazyBlend",
        "x,y|2020-01-01,2020-02-01|2020-01-02,2020-02-05|,2020-02-09;LazyBlend",
        "x,y|a,a|a,b|a,c|a,a|a,b|a,c|a,a|a,b|a,c|a,a|a,b;LazyMeta",
        "x,y|1,1|2,2.5|3,3|4,4|5,5|6,6|7,7|8,8|9,9|10,3|11,1;.lazy.IBk"
      })
  void aTableThatShowsNextToNothingStillGetsAPageThatSaysSo(String table, String scheme)
      throws Exception {
    files.write("known.csv", table.replace('|', '\n'));
    String page = page("-t @known.csv -T @known.csv -W " + scheme);
    assertTrue(page.contains("too few"));
    assertFalse(page.contains("NaN") || page.contains("Infinity"));
  }

  @Test
  void aBrowserShowsUsersMarkupAsText() throws Exception {
    Optional<Path> browser =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> Path.of(folder, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(browser.isPresent(), "chromium is not installed");
    pageOfSizes(MARKUP, "<b>high");
    List<String> command =
        new ArrayList<>(
            List.of(
                browser.get().toString(),
                "--headless",
                "--dump-dom",
                "--user-data-dir=" + files.path("profile")));
    command.addAll(
        List.of(
            "--disable-gpu",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.add(files.path("report.html").toUri().toString());
    String shown = Jvm.likeThis(files.path("")).run(new ProcessBuilder(command)).out;

    assertTrue(
        shown.contains(
            "<title>Predicting kind "
                + MARKUP.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")),
        shown);
    assertEquals(
        List.of(),
        Pattern.compile("<(img|script|b|a|link|image|iframe)[ >][^>]*")
            .matcher(shown)
            .results()
            .map(MatchResult::group)
            .toList());
    assertEquals(6, Pattern.compile("</svg></figure>").matcher(shown).results().count());
  }
}
