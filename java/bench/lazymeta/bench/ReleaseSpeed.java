package lazymeta.bench;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import lazymeta.report.PlainText;
import org.apache.commons.io.FileUtils;
import weka.classifiers.meta.LazyBlend;
import weka.core.Instances;
import weka.core.converters.ConverterUtils.DataSink;

/** The schemes and commands beside release 0.2.0, and LazyBlend beside LightGBM and CatBoost. */
final class ReleaseSpeed {
  private static final int ROWS = 100_000;
  private static final String COLUMNS = "%-16s%9s%9s%9s%9s  %9s%9s%9s  %9s%9s%n";

  private ReleaseSpeed() {}

  /** This JVM's class path, or the same behind the release's jar. */
  private static ProcessBuilder running(
      boolean release, String heap, String main, List<String> args) {
    ProcessBuilder jvm = FreshJvm.running(List.of(heap), main, args);
    int place = jvm.command().indexOf("-cp") + 1;
    if (release) {
      jvm.command()
          .set(
              place,
              System.getProperty("lazymeta.release")
                  + File.pathSeparator
                  + jvm.command().get(place));
    }
    return jvm.redirectError(ProcessBuilder.Redirect.DISCARD);
  }

  private static List<String> output(ProcessBuilder builder) throws Exception {
    Process process = builder.start();
    String text = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException("This failed: " + builder.command());
    }
    return text.lines().toList();
  }

  private static double[] numbers(String line) {
    return Stream.of(line.split(" ")).mapToDouble(Double::parseDouble).toArray();
  }

  static void onPairs(List<String> places) throws Exception {
    List<Path> files = Data.files(places).stream().filter(Pairs::isTraining).toList();
    if (files.isEmpty()) {
      System.out.printf("%nSection pairs needs a folder with x.train.arff and x.test.arff.%n");
      return;
    }
    List<String> names =
        files.stream()
            .flatMap(file -> Stream.of(file, Pairs.testOf(file)))
            .map(Path::toString)
            .toList();
    List<String> before = output(running(true, "-Xmx4g", BlendCosts.class.getName(), names));
    List<String> now = output(running(false, "-Xmx4g", BlendCosts.class.getName(), names));
    System.out.printf(
        "%nCPU time: microseconds for each prediction; seconds with the build; microseconds with"
            + " effects%n");
    System.out.printf(
        COLUMNS,
        "",
        "ours",
        "0.2.0",
        "LightGBM",
        "CatBoost",
        "ours",
        "0.2.0",
        "CatBoost",
        "ours",
        "LightGBM");
    List<double[]> lines = new ArrayList<>();
    try (Boosters boosters = new Boosters()) {
      for (Path file : files) {
        Instances training = Data.read(file);
        Instances test = Data.read(Pairs.testOf(file));
        double[] own = numbers(now.get(lines.size()));
        double[] old = numbers(before.get(lines.size()));
        double[][] peers = boosters.costs(Pairs.withoutText(training), Pairs.withoutText(test));
        double perRow = 1e6 / test.size();
        lines.add(
            new double[] {
              own[1] * perRow,
              old[1] * perRow,
              peers[0][1] * perRow,
              peers[1][1] * perRow,
              own[0] + own[1],
              old[0] + old[1],
              peers[1][0] + peers[1][1],
              withEffects(training, test) * perRow,
              peers[0][2] * perRow
            });
        print(training.relationName().replace(".train", ""), lines.getLast());
      }
    }
    print("Geometric mean", Holdout.byColumn(lines, Holdout::geometricMean));
  }

  /** All that {@code assess} gives, once the explainer is made. */
  private static double withEffects(Instances training, Instances test) throws Exception {
    LazyBlend blend = new LazyBlend();
    blend.buildClassifier(training);
    blend.assess(test);
    return Stopwatch.cpu(() -> blend.assess(test));
  }

  private static void print(String name, double[] values) {
    Stream<String> cells =
        DoubleStream.of(values).mapToObj(value -> PlainText.within(value / 100, value));
    System.out.printf(COLUMNS, Stream.concat(Stream.of(name), cells).toArray());
  }

  static void lazyPredict() throws Exception {
    Ratios ratios =
        new Ratios(
            "LazyPredict from CSV to CSV in a heap of 128 MB: 10,000 training rows, 100,000 new"
                + " ones, beside 0.2.0",
            "s");
    Path folder = Files.createTempDirectory("lazymeta-scoring");
    for (int labels : new int[] {3, 0}) {
      List<String> args =
          new ArrayList<>(
              List.of("lazymeta.tools.LazyPredict", "-o", folder.resolve("scored.csv").toString()));
      Collections.addAll(
          args, "-t", saved(Data.mixed(ROWS / 10, 30, labels, 1), folder.resolve("known.csv")));
      Collections.addAll(
          args, "-T", saved(Data.mixed(ROWS, 30, labels, 2), folder.resolve("new.csv")));
      double before = secondsOf(true, "-Xmx128m", args);
      ratios.add(
          labels > 0 ? "nominal class" : "numeric class",
          before,
          secondsOf(false, "-Xmx128m", args),
          "");
    }
    FileUtils.deleteDirectory(folder.toFile());
  }

  private static double secondsOf(boolean release, String heap, List<String> command)
      throws Exception {
    return Stopwatch.once(() -> output(running(release, heap, "weka.Run", command)));
  }

  static void automaticRadius() throws Exception {
    Ratios ratios =
        new Ratios("-R auto, and a 10-fold LazyStudy with its defaults, beside 0.2.0", "s");
    ratios.add("build on 1,000,000 x 16", secondsToTune(true), secondsToTune(false), "");
    Path folder = Files.createTempDirectory("lazymeta-study");
    for (String name : List.of("glass", "diabetes")) {
      double[] seconds = new double[2];
      for (int turn = 0; turn < seconds.length; turn++) {
        String results = folder.resolve(name + turn).toString();
        List<String> command =
            List.of(
                "lazymeta.tools.LazyStudy",
                "-t",
                "datasets/" + name + ".arff",
                "-runs",
                "1",
                "-o",
                results);
        seconds[turn] = secondsOf(turn == 0, "-Xmx2g", command);
      }
      ratios.add("study of " + name, seconds[0], seconds[1], "");
    }
    FileUtils.deleteDirectory(folder.toFile());
  }

  private static double secondsToTune(boolean release) throws Exception {
    return numbers(
        output(running(release, "-Xmx4g", ReleaseSpeed.class.getName(), List.of())).get(0))[0];
  }

  /**
   * Prints the seconds that whichever release is first on the class path takes for a million rows.
   */
  public static void main(String[] args) throws Exception {
    Instances million = Data.uniform(1_000_000, 16, 1);
    System.out.println(
        Stopwatch.once(
            () -> Data.scheme("LazyMeta -W .bayes.NaiveBayes").buildClassifier(million)));
  }

  private static String saved(Instances data, Path file) throws Exception {
    DataSink.write(file.toString(), data);
    return file.toString();
  }
}
