package lazymeta.tools;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import lazymeta.LazyClassifier;
import lazymeta.Options;
import org.jfree.chart.ChartUtils;
import weka.core.Option;
import weka.core.Utils;

/** Cross-validates a scheme across radii, and gives the results as a table, CSV and a chart. */
public final class LazyRadiusCurve extends Tool {
  private static final int WIDTH = 800;
  private static final int HEIGHT = 640;

  @Override
  String synopsis() {
    return String.join(
        "\n",
        "Cross-validates a scheme across radii, beside the eager learner.",
        "",
        "  java weka.Run LazyRadiusCurve -t data.arff -W \"LazyMeta -W NaiveBayes\" -png"
            + " curve.png");
  }

  @Override
  List<Option> ownOptions() {
    return List.of(
        Options.describe("csv", "file", "Also writes the table as CSV."),
        Options.describe("png", "file", "Also draws a chart."),
        Options.describe(
            "radii", "list", "The radii, such as 0.1,0.2. (default: from the data's distances)"),
        Options.describe("x", "number", "The number of folds. (default " + RadiusSweep.FOLDS + ")"),
        Options.describe("s", "number", "The seed of the folds. (default 1)"),
        Options.describe(
            "max-rows",
            "number",
            "The most rows to score; 0 scores all. Training uses all in any case. (default "
                + RadiusSweep.MOST_ROWS
                + ")"));
  }

  @Override
  void execute(String[] options) throws Exception {
    String scheme = Utils.getOption("W", options);
    String dataFile = Utils.getOption("t", options);
    String csv = Utils.getOption("csv", options);
    String png = Utils.getOption("png", options);
    double[] radii = radii(Utils.getOption("radii", options));
    int folds = Options.whole("x", options, RadiusSweep.FOLDS);
    int seed = Options.whole("s", options, 1);
    int mostRows =
        Options.notNegative("max-rows", Options.whole("max-rows", options, RadiusSweep.MOST_ROWS));
    DataFiles files = new DataFiles(options);
    refuseLeftovers(options);
    if (folds < 2) {
      throw Options.refusal("x", "2 or more", folds);
    }
    if (dataFile.isEmpty()) {
      throw new IllegalArgumentException("Give the data with -t. See -h.");
    }
    checkTargets(dataFile, csv, png);

    LazyClassifier model = scheme(scheme);
    RadiusSweep sweep = new RadiusSweep(model, files.readFor(model, dataFile), null);
    RadiusCurve curve =
        sweep.run(radii.length > 0 ? radii : sweep.radii(), folds, seed, mostRows, share -> {});
    System.out.print(curve);
    if (!csv.isEmpty()) {
      Files.writeString(Path.of(csv), curve.toCsv());
    }
    if (!png.isEmpty()) {
      Files.write(
          Path.of(png),
          ChartUtils.encodeAsPNG(Charts.of(curve).createBufferedImage(WIDTH, HEIGHT)));
    }
  }

  private static double[] radii(String list) {
    String[] words = list.isEmpty() ? new String[0] : list.split(",", -1);
    for (String word : words) {
      if (!CsvChecks.isNumber(word) || word.strip().startsWith("-") || isInfinite(word)) {
        throw Options.refusal("radii", "numbers of 0 or more, such as 0.1,0.2", list);
      }
    }
    return Arrays.stream(words).mapToDouble(Double::parseDouble).toArray();
  }

  private static boolean isInfinite(String number) {
    return Double.isInfinite(Double.parseDouble(number));
  }

  /** A bad target should show before a long run, and must never be the data itself. */
  private static void checkTargets(String dataFile, String... targets) throws IOException {
    List<Path> taken = new ArrayList<>(List.of(DataFiles.existing(dataFile).toPath()));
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
}
