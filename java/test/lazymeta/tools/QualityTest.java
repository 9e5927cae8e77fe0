package lazymeta.tools;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.evaluation.NominalPrediction;
import weka.classifiers.evaluation.Prediction;
import weka.classifiers.evaluation.ThresholdCurve;

/** What LazyPredict says of a model's quality, and its options for acting on that. */
class QualityTest {
  private static final String LOANS = "-t @loans.csv -T @new.csv -o @out.csv ";

  private Fixture files;

  /** About one loan in eleven is bad, and its rate tells which. */
  private static String loan(Random random) {
    double rate = random.nextGaussian();
    boolean bad = random.nextDouble() < 1 / (1 + Math.exp(3 - 1.4 * rate));
    return String.format(
        Locale.ROOT,
        "%03d,%.3f,%.2f,%s",
        random.nextInt(5),
        rate,
        random.nextDouble(),
        bad ? "bad" : "good");
  }

  @BeforeEach
  void writeFiles(@TempDir Path folder) throws Exception {
    files = new Fixture(folder);
    Random random = new Random(1);
    files.write("loans.csv", "branch,rate,idle,risk", 1500, row -> loan(random));
    files.write("new.csv", "branch,rate,idle,risk", 1000, row -> loan(random));
  }

  private String told(String commandLine) throws Exception {
    return files.messages(new LazyPredict(), commandLine);
  }

  private double[] numbers(String column) throws IOException {
    return files.column("out.csv", column).stream().mapToDouble(Double::parseDouble).toArray();
  }

  private static double figure(String text, String before) {
    Matcher number = Pattern.compile(Pattern.quote(before) + " ([\\d.]*\\d)").matcher(text);
    assertTrue(number.find(), text);
    return Double.parseDouble(number.group(1));
  }

  @Test
  void theScoresOnNewRowsAreThoseOfTheFileThatItWrites() throws Exception {
    String text = told(LOANS + "-threshold 0.15").split("On 1,000 new rows")[1];
    List<String> actual = files.column("out.csv", "actual");
    List<String> predicted = files.column("out.csv", "prediction");
    double[] chances = numbers("p(bad)");
    assertEquals(files.column("new.csv", "risk"), actual);
    IntStream.range(0, 1000)
        .forEach(row -> assertEquals(chances[row] >= 0.15 ? "bad" : "good", predicted.get(row)));

    double bad = Collections.frequency(actual, "bad");
    IntPredicate isRight = row -> actual.get(row).equals(predicted.get(row));
    double caught =
        IntStream.range(0, 1000).filter(isRight.and(row -> actual.get(row).equals("bad"))).count();
    assertEquals(
        IntStream.range(0, 1000).filter(isRight).count() / 10.0, figure(text, "right on"), 0.051);
    assertEquals(100 - bad / 10, figure(text, "always saying 'good' gets"), 0.051);
    assertEquals(100 * caught / bad, figure(text, "It catches"), 0.051);
    assertEquals(
        100 * caught / Collections.frequency(predicted, "bad"),
        figure(text, "that it flags,"),
        0.051);
    ArrayList<Prediction> all = new ArrayList<>();
    IntStream.range(0, 1000)
        .forEach(row ->
            all.add(
                new NominalPrediction(
                    actual.get(row).equals("bad") ? 0 : 1,
                    new double[] {chances[row], 1 - chances[row]})));
    assertEquals(
        ThresholdCurve.getROCArea(new ThresholdCurve().getCurve(all, 0)),
        figure(text, "ROC area of 'bad':"),
        0.001);
  }

  @Test
  void adviceOnAThresholdComesWhereTheLikeliestLabelMissesTheRareOne() throws Exception {
    String text = told("-t @loans.csv -d @loans.model");
    assertTrue(
        text.contains("clearly better") && text.contains("unless you set a threshold"), text);
    String following =
        told(
            "-l @loans.model -T @new.csv -o @out.csv -threshold " + figure(text, "A threshold of"));
    assertEquals(figure(text, "and catch"), figure(following, "It catches"));
  }

  @Test
  void theEffectsOfTheNamedLabelAddUpAndKeptCellsStayAsWritten() throws Exception {
    told(LOANS + "-positive BAD -effects -keep branch,3");
    double[] rest = numbers("p(bad)");
    for (String part : List.of("average", "effect(branch)", "effect(rate)", "effect(idle)")) {
      double[] own = numbers(part);
      Arrays.setAll(rest, row -> rest[row] - own[row]);
    }
    assertArrayEquals(new double[1000], rest, 6e-5);
    assertEquals(Set.of("bad"), Set.copyOf(files.column("out.csv", "reasons for")));
    assertEquals(files.column("new.csv", "branch"), files.column("out.csv", "branch"));
    assertEquals(files.column("new.csv", "idle"), files.column("out.csv", "idle"));
  }

  @ParameterizedTest
  @CsvSource({"0.5, 1e6, 1", "0.99, 0, 1e-7"})
  void intervalsFollowTheConfidenceAndKeepTheDigitsThatMatter(
      double confidence, double level, double unit) throws Exception {
    Random random = new Random(1);
    for (String name : List.of("loans.csv", "new.csv")) {
      files.write(
          name,
          "x,y",
          1500,
          row -> row % 97 + "," + (level + unit * (row % 97 / 20.0 + random.nextGaussian())));
    }
    String text = told(LOANS + "-confidence " + confidence).split("On 1,500 new rows")[1];
    double[] low = numbers("low");
    double[] high = numbers("high");
    double[] actual = numbers("actual");
    double covered =
        IntStream.range(0, 1500)
                .filter(row -> low[row] <= actual[row] && actual[row] <= high[row])
                .count()
            / 15.0;
    assertEquals(100 * confidence, covered, confidence < 0.9 ? 5 : 1);
    assertEquals(covered, figure(text, "hold the truth in"), 0.3);
    assertEquals(1, figure(text, "squared error:") / unit, 0.1);
    assertTrue(
        files.column("out.csv", "prediction").stream().allMatch(cell -> cell.length() <= 14));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-W LazyBlend -id subject",
        "-W \"LazyMeta -K 3 -W .trees.RandomTree\" -id subject",
        "-W .lazy.IBk -ignore subject"
      })
  void validationIsNotFooledByASubjectsOtherRowsOrByCopies(String options) throws Exception {
    double jitter = options.contains("-id") ? 1e-3 : 0;
    files.write(
        "loans.csv",
        "subject,x,y,risk",
        600,
        row -> {
          Random own = new Random(7919L * (row / 4));
          own.nextInt();
          return "s"
              + row / 4
              + ","
              + (own.nextDouble() + row % 4 * jitter)
              + ","
              + own.nextDouble()
              + ","
              + (own.nextBoolean() ? "bad" : "good");
        });
    String text = told("-t @loans.csv -d @loans.model " + options);
    assertTrue(text.contains("Do not rely on this model"), text);
    assertEquals(50, figure(text, "right on"), 13);
  }

  @ParameterizedTest
  @CsvSource({
    "-positive worst, must be one of",
    "-threshold 20, between 0 and 1",
    "-confidence 95, between 0 and 1",
    "-keep colour, a column's name",
    "-c rate -positive bad, is a number",
    "-nominal branch -c branch -threshold 0.2, Name the label",
    "-report @loans.csv, would overwrite"
  })
  void aBadOptionIsRefusedWithItsCauseAndWritesNothing(String options, String cause) {
    Exception refusal = assertThrows(Exception.class, () -> told(LOANS + options));
    assertTrue(refusal.getMessage().contains(cause), refusal.getMessage());
    assertFalse(Files.exists(files.path("out.csv")));
  }
}
