package lazymeta.core;

import static lazymeta.Samples.built;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import lazymeta.Jvm;
import lazymeta.bench.Data;
import lazymeta.kernel.Distance;
import lazymeta.kernel.Kernel;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import weka.core.DenseInstance;
import weka.core.Instances;

/** Compiles the programs in {@code tests/c} against the committed header, and runs them. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "links with a run-time search path")
class CApiTest {
  private static final int K = 5;
  private static final int SEED = 7;
  private static final int QUERIES = 40;
  private static final List<Neighbourhood> NEIGHBOURHOODS =
      List.of(
          Neighbourhood.within(0.3, Kernel.INVERSE, false),
          Neighbourhood.nearest(12, Kernel.TRICUBE, true));
  private static final String NEIGHBOURHOODS_JSON =
      "[{\"extent\": {\"radius\": 0.3}, \"seed\": 7},"
          + " {\"extent\": {\"nearest\": 12}, \"kernel\": \"tricube\", \"weights\": true,"
          + " \"seed\": 7}]";

  @TempDir private static Path folder;

  @BeforeAll
  static void compile() throws Exception {
    String library = System.getProperty("lazymeta.test.libraryFolder");
    for (String program : List.of("answers", "blend", "example", "refusals")) {
      ProcessBuilder compiler =
          new ProcessBuilder("cc", "-std=c23", "-pedantic", "-Wall", "-Wextra", "-Werror");
      compiler.command().addAll(List.of("-Isrc/bridge", "tests/c/" + program + ".c"));
      compiler.command().addAll(List.of("-L" + library, "-Wl,-rpath," + library, "-llazymeta"));
      compiler.command().addAll(List.of("-o", folder.resolve(program).toString()));
      try {
        run(compiler);
      } catch (IOException e) {
        String message = "The C API is not tested, for lack of a C compiler: " + e.getMessage();
        System.err.println(message);
        abort(message);
      }
    }
  }

  @Test
  void exampleOfTheManualRuns() throws Exception {
    assertEquals("row 0: 3 times\nrow 1: 1 times\nrow 2: 1 times\n", run(program("example")));
  }

  @Test
  void theBlendOfTheManualGivesTheAnswersOfJava() throws Exception {
    Instances data = Data.header(1);
    IntStream.range(0, 30).forEach(x -> data.add(new DenseInstance(1, new double[] {x, x / 10})));
    double[] answer =
        built("LazyBlend", data)
            .distributionForInstance(new DenseInstance(1, new double[] {12.5, 0}));
    assertEquals(
        String.format(Locale.ROOT, "%.9f %.9f %.9f\n", answer[0], answer[1], answer[2]),
        run(program("blend")));
  }

  @Test
  void mistakesGetAStatusAndAMessage() throws Exception {
    assertEquals("", run(program("refusals")));
  }

  @Test
  void denseRowsWithGapsGetTheAnswersOfJava() throws Exception {
    Instances data = Data.paper("glass");
    for (int row = 0; row < data.size(); row += 7) {
      data.get(row).setMissing(row % data.classIndex());
    }
    assertSameAnswers(data, Distance.EUCLIDEAN, false);
  }

  @Test
  void sparseRowsWithTiesGetTheAnswersOfJava() throws Exception {
    assertSameAnswers(Data.text(300, 50, 4, SEED), Distance.MANHATTAN, true);
  }

  private static void assertSameAnswers(Instances data, Distance distance, boolean sparse)
      throws Exception {
    Instances training = new Instances(data, QUERIES, data.size() - QUERIES);
    Instances queries = new Instances(data, 0, QUERIES);
    Metric metric = new Metric(distance, true);
    Dataset dataset = Dataset.of(training, metric.paper(data, 0), Dataset.QUERY);

    Path input = folder.resolve("rows.txt");
    Files.write(input, List.of(asText(training, sparse), asText(queries, sparse)));
    String settings = metric.paper(data, 0).with("sparse", sparse).toJson();
    ProcessBuilder answers = program("answers", settings, NEIGHBOURHOODS_JSON, Integer.toString(K));
    String output = run(answers.redirectInput(input.toFile()));
    assertIterableEquals(answersOf(dataset, queries), output.lines().toList());
  }

  /** The input of {@code answers.c}. */
  private static String asText(Instances rows, boolean sparse) {
    Batch batch = new Batch(rows, rows.numAttributes(), sparse);
    int count = rows.size();
    int stored = batch.values.length;
    int[] lengths = {count, stored, sparse ? count : 0, sparse ? stored : 0};
    String layout = sparse ? Arrays.toString(batch.layout) : "";
    return (Arrays.toString(lengths) + Arrays.toString(batch.values) + layout)
        .replaceAll("[\\[\\],]", " ");
  }

  /** The lines that {@code answers.c} should print. */
  private static List<String> answersOf(Dataset dataset, Instances queries) {
    List<String> lines = new ArrayList<>();
    for (int query = 0; query < queries.size(); query++) {
      Neighbours near = dataset.nearest(queries.get(query), K, false);
      StringJoiner line = new StringJoiner(" ").add("nearest " + query + ":");
      for (int rank = 0; rank < near.size(); rank++) {
        line.add(near.row(rank) + "@" + Long.toHexString(Double.doubleToLongBits(near.sum(rank))));
      }
      lines.add(line.toString());
    }
    LocalSet[][] sets = dataset.select(QueryRows.of(queries), NEIGHBOURHOODS, SEED, Dataset.QUERY);
    for (int query = 0; query < sets.length; query++) {
      for (int index = 0; index < sets[query].length; index++) {
        lines.add("set " + query + " " + index + ":" + asText(sets[query][index]));
      }
    }
    return lines;
  }

  private static String asText(LocalSet set) {
    StringBuilder text = new StringBuilder();
    for (int selection = 0; selection < set.selected(); selection++) {
      text.append(' ').append(set.row(selection)).append('x').append(set.copies(selection));
    }
    for (int entry = 0; entry < set.entries(); entry++) {
      text.append(' ').append(set.entryRow(entry));
    }
    return text.toString();
  }

  private static ProcessBuilder program(String name, String... arguments) {
    ProcessBuilder program = new ProcessBuilder(folder.resolve(name).toString());
    program.command().addAll(List.of(arguments));
    return program;
  }

  private static String run(ProcessBuilder process) throws IOException, InterruptedException {
    Jvm.Outcome outcome = Jvm.likeThis(folder).run(process);
    assertEquals(0, outcome.status, outcome::toString);
    return outcome.out;
  }
}
