package lazymeta.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weka.core.Instances;

/** LightGBM and CatBoost, in a Python process that stays warm. */
final class Boosters implements AutoCloseable {
  private final Process python;
  private final BufferedReader replies;
  private final Path file = Files.createTempFile("lazymeta-rows", ".txt");

  Boosters() throws IOException {
    python =
        new ProcessBuilder(
                System.getProperty("lazymeta.python"), "-Wignore", "tests/peers/boosters.py")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    replies =
        new BufferedReader(new InputStreamReader(python.getInputStream(), StandardCharsets.UTF_8));
  }

  /** For each of the two: its seconds, and then its distributions for the test rows. */
  double[][] run(Instances training, Instances test) throws IOException {
    return ask("answers", training, test);
  }

  /**
   * For each of the two, its CPU seconds to fit and to predict. LightGBM adds those for effects.
   */
  double[][] costs(Instances training, Instances test) throws IOException {
    return ask("costs", training, test);
  }

  private double[][] ask(String wanted, Instances training, Instances test) throws IOException {
    Stream<String> lines = Stream.concat(lines("0 ", training), lines("1 ", test));
    Files.write(file, (Iterable<String>) lines::iterator);
    StringJoiner request = new StringJoiner("\t", "", "\n").add(wanted).add(file.toString());
    IntStream.range(0, test.numAttributes())
        .forEach(index -> request.add("" + test.attribute(index).numValues()));
    python.getOutputStream().write(request.toString().getBytes(StandardCharsets.UTF_8));
    python.getOutputStream().flush();
    return new double[][] {reply(), reply()};
  }

  private static Stream<String> lines(String mark, Instances rows) {
    return rows.stream()
        .map(row -> mark + Arrays.toString(row.toDoubleArray()).replaceAll("[\\[\\],]", ""));
  }

  private double[] reply() throws IOException {
    String line = replies.readLine();
    if (line == null) {
      throw new IOException("LightGBM or CatBoost failed. Python's message is above.");
    }
    return Stream.of(line.split(" ")).mapToDouble(Double::parseDouble).toArray();
  }

  @Override
  public void close() throws IOException {
    python.destroy();
    Files.delete(file);
  }
}
