package lazymeta.tools;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import lazymeta.files.DataFiles;
import lazymeta.files.WholeFile;
import lazymeta.options.Options;
import lazymeta.study.Criterion;
import lazymeta.study.Curve;
import lazymeta.study.Extent;
import lazymeta.study.Protocol;
import lazymeta.study.Sweep;
import lazymeta.workbench.Inputs;
import org.jfree.chart.ChartUtils;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Utils;

/** Cross-validates a scheme across radii or values of k, as a table, CSV and a chart. */
public final class LazyRadiusCurve extends Tool {
  private static final int WIDTH = 800;
  private static final int HEIGHT = 640;

  @Override
  String synopsis() {
    return String.join(
        "\n",
        "Cross-validates a scheme across radii or values of k, beside the eager learner.",
        "",
        "  java weka.Run LazyRadiusCurve -t data.arff -W \"LazyMeta -W NaiveBayes\" -png curve.png",
        "  java weka.Run LazyRadiusCurve -t data.arff -W IBk -K 1,3,5,10");
  }

  @Override
  List<Option> ownOptions() {
    return List.of(
        TRAINING,
        SCHEME,
        Options.describe("csv", "file", "Also writes the table as CSV."),
        Options.describe("png", "file", "Also draws a chart."),
        Options.describe(
            "radii", "list", "The radii, such as 0.1,0.2. (default: from the data's distances)"),
        Options.describe(
            "K", "list", "Values of k in place of radii. (default for IBk and LWL: 1 to 100)"),
        SCORE,
        FOLDS,
        Options.describe("s", "number", "The seed of the folds. (default 1)"),
        Options.describe(
            "max-rows",
            "number",
            "The most rows to score; 0 scores all. Training uses all in any case. (default "
                + Sweep.MOST_ROWS
                + ")"));
  }

  @Override
  void execute(String[] options) throws Exception {
    String scheme = Utils.getOption("W", options);
    String dataFile = Utils.getOption("t", options);
    String csv = Utils.getOption("csv", options);
    String png = Utils.getOption("png", options);
    List<Extent> extents = extents(options);
    Optional<Criterion> criterion = criterion(options);
    int mostRows =
        Options.notNegative("max-rows", Options.whole("max-rows", options, Sweep.MOST_ROWS));
    Protocol protocol = Protocol.once(Options.whole("s", options, 1), folds(options), mostRows);
    DataFiles files = new DataFiles(options);
    refuseLeftovers(options);
    if (dataFile.isEmpty()) {
      throw new IllegalArgumentException("Give the data with -t. See -h.");
    }
    WholeFile.checkTargets(List.of(dataFile), csv, png);

    Inputs inputs =
        inputs(scheme(scheme.isBlank() ? LazyMeta.class.getName() : scheme), files, dataFile);
    Instances data = inputs.rows();
    Sweep sweep = new Sweep(inputs.scheme(), data, null);
    if (extents.isEmpty()) {
      extents = sweep.defaultExtents(sweep.hasRadius() ? Extent.Kind.RADIUS : Extent.Kind.K);
    }
    Curve curve =
        sweep.run(
            extents, protocol, criterion.orElse(Criterion.defaultFor(List.of(data))), share -> {});
    System.out.print(curve);
    if (!csv.isEmpty()) {
      Files.writeString(Path.of(csv), curve.toCsv());
    }
    if (!png.isEmpty()) {
      Files.write(
          Path.of(png), ChartUtils.encodeAsPNG(curve.chart().createBufferedImage(WIDTH, HEIGHT)));
    }
  }

  private static List<Extent> extents(String[] options) throws Exception {
    String radii = Utils.getOption("radii", options);
    String ks = Utils.getOption("K", options);
    if (!radii.isEmpty() && !ks.isEmpty()) {
      throw new IllegalArgumentException("A curve runs over radii or over k: drop -radii or -K.");
    }
    String option = ks.isEmpty() ? "radii" : "K";
    List<Extent> extents =
        Extent.parse(ks.isEmpty() ? Extent.Kind.RADIUS : Extent.Kind.K, option, radii + ks);
    if (extents.stream().anyMatch(Extent::isAutomatic)) {
      throw Options.refusal(option, "numbers. LazyStudy scores the automatic choice", radii + ks);
    }
    return extents;
  }
}
