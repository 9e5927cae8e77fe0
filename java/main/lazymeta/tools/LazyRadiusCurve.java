package lazymeta.tools;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import lazymeta.Options;
import org.jfree.chart.ChartUtils;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyMeta;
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
    WholeFile.checkTargets(List.of(dataFile), csv, png);

    Classifier model = scheme(scheme.isBlank() ? LazyMeta.class.getName() : scheme);
    RadiusSweep sweep = RadiusSweep.of(model, files.readFor(model, dataFile), null);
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
      if (!Double.isFinite(CsvColumn.plainNumber(word.strip())) || word.strip().startsWith("-")) {
        throw Options.refusal("radii", "numbers of 0 or more, such as 0.1,0.2", list);
      }
    }
    return Arrays.stream(words).mapToDouble(Double::parseDouble).toArray();
  }
}
