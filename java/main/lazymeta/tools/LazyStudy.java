package lazymeta.tools;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import lazymeta.files.DataFiles;
import lazymeta.files.TrainingFile;
import lazymeta.files.WholeFile;
import lazymeta.options.Options;
import lazymeta.report.PlainText;
import lazymeta.study.Criterion;
import lazymeta.study.ExperimenterResults;
import lazymeta.study.Extent;
import lazymeta.study.Journal;
import lazymeta.study.Protocol;
import lazymeta.study.Study;
import lazymeta.study.StudyFigure;
import lazymeta.study.StudyTable;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Utils;

/** Repeats the paper's experiment on any data, and writes its table and figure. */
public final class LazyStudy extends Tool {
  private static final String PAPERS_RADII = "0.02,0.05,0.1,0.2";
  private static final List<String> PAPERS_LEARNERS = List.of("J48", "PART", "SMO", "NaiveBayes");
  private static final List<String> REGRESSION_LEARNERS = List.of("LinearRegression", "REPTree");
  private static final String JOURNAL = "folds.jsonl";

  @Override
  String synopsis() {
    return String.join(
        "\n",
        "Cross-validates learners on data sets, eager and lazy, and writes a table and a figure.",
        "After an interruption, the same command goes on where it stopped.",
        "",
        "  java weka.Run LazyStudy -t a.arff -t b.csv -W J48 -W NaiveBayes -R 0.1,0.2 -o study");
  }

  @Override
  List<Option> ownOptions() {
    return List.of(
        Options.describe(
            "t",
            "file",
            "A data set, as CSV or in any format that WEKA reads. Give it once for each, or list"
                + " the files after the options."),
        Options.describe(
            "W",
            "scheme",
            "A learner with its options, in quotes. Give it once for each. (default: J48, PART, SMO"
                + " and NaiveBayes; for a numeric class, LinearRegression and REPTree)"),
        Options.describe(
            "R", "list", "The radii. (default " + PAPERS_RADII + ", unless -K is given)"),
        Options.describe("K", "list", "The values of k, such as 10,50."),
        Options.describe(
            "no-auto", "", "Leaves out the column in which LazyMeta chooses the radius or k."),
        Options.describe(
            "lazy", "options", "Further options of LazyMeta, in quotes, such as \"-weights\"."),
        SCORE,
        Options.describe("runs", "number", "The number of cross-validations. (default 10)"),
        FOLDS,
        Options.describe("num-slots", "number", "The most threads; 0 uses all cores. (default 0)"),
        Options.describe(
            "o", "folder", "Where the tables, figures and results go. (default study)"));
  }

  @Override
  void execute(String[] options) throws Exception {
    List<String> learners = repeated("W", options);
    LazyMeta lazy = lazy(Utils.getOption("lazy", options));
    List<Extent> extents = extents(options);
    Optional<Criterion> asked = criterion(options);
    Protocol protocol =
        Protocol.repeated(
            Options.atLeast(1, "runs", Options.whole("runs", options, Protocol.TEN)),
            folds(options));
    int slots = Options.notNegative("num-slots", Options.whole("num-slots", options, 0));
    Path folder = Path.of(Options.text("o", options, "study"));
    DataFiles files = new DataFiles(options);
    Map<String, Instances> sets = read(dataFiles(options), files, lazy.getGroup());

    Criterion criterion = asked.orElse(Criterion.defaultFor(sets.values()));
    Study study = new Study(lazy, learners(learners, sets.values()), extents, protocol);
    for (Map.Entry<String, Instances> set : sets.entrySet()) {
      try {
        criterion.check(set.getValue());
        study.check(set.getValue());
      } catch (Exception e) {
        throw new IllegalArgumentException(set.getKey() + ": " + PlainText.cause(e), e);
      }
    }
    Map<String, WholeFile.Content> outputs = outputs(study, criterion);
    prepare(folder, outputs.keySet(), sets.keySet());
    run(study, sets.values(), folder, slots);
    System.out.print(new StudyTable(study, criterion));
    for (Map.Entry<String, WholeFile.Content> output : outputs.entrySet()) {
      WholeFile.write(folder.resolve(output.getKey()).toString(), output.getValue());
    }
    System.err.println(PlainText.line("The tables, figures and results are in " + folder + "."));
  }

  private static void run(Study study, Collection<Instances> sets, Path folder, int slots)
      throws Exception {
    try (Journal journal = Journal.open(folder.resolve(JOURNAL))) {
      int done = 0;
      for (Instances data : sets) {
        System.err.println(
            PlainText.line(
                "Data set " + ++done + " of " + sets.size() + ": " + data.relationName()));
        study.run(data, journal, slots);
      }
    }
  }

  private static void prepare(Path folder, Set<String> outputs, Set<String> inputs)
      throws IOException {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new IOException("Cannot make the folder " + folder + ". Name another with -o.", e);
    }
    WholeFile.checkTargets(
        List.copyOf(inputs),
        Stream.concat(outputs.stream(), Stream.of(JOURNAL))
            .map(name -> folder.resolve(name).toString())
            .toArray(String[]::new));
  }

  /** The figures come last, since a machine without fonts cannot draw them. */
  private static Map<String, WholeFile.Content> outputs(Study study, Criterion criterion) {
    StudyTable table = new StudyTable(study, criterion);
    Map<String, WholeFile.Content> outputs = new LinkedHashMap<>();
    outputs.put("table.txt", out -> out.write(table.toString().getBytes(StandardCharsets.UTF_8)));
    outputs.put("table.csv", table::writeCsv);
    outputs.put("table.tex", out -> out.write(table.toLatex().getBytes(StandardCharsets.UTF_8)));
    outputs.put(
        "results.arff",
        out -> out.write((ExperimenterResults.of(study) + "\n").getBytes(StandardCharsets.UTF_8)));
    outputs.put("figure.svg", out -> out.write(new StudyFigure(study, criterion).toSvg()));
    outputs.put("figure.pdf", out -> out.write(new StudyFigure(study, criterion).toPdf()));
    outputs.put("figure.png", out -> out.write(new StudyFigure(study, criterion).toPng()));
    return outputs;
  }

  private static List<String> repeated(String name, String[] options) throws Exception {
    List<String> values = new ArrayList<>();
    for (String value = Utils.getOption(name, options);
        !value.isEmpty();
        value = Utils.getOption(name, options)) {
      values.add(value);
    }
    return values;
  }

  /** The files named by {@code -t}, and any remaining arguments. */
  private static List<String> dataFiles(String[] options) throws Exception {
    List<String> names = repeated("t", options);
    if (Stream.of(options).anyMatch(word -> word.startsWith("-"))) {
      refuseLeftovers(options);
    }
    Stream.of(options).filter(word -> !word.isEmpty()).forEach(names::add);
    if (names.isEmpty()) {
      throw new IllegalArgumentException("Give the data with -t. See -h.");
    }
    return names;
  }

  /**
   * The data sets by file name. Each is named after its file, with the folder if two names would
   * clash.
   */
  private static Map<String, Instances> read(List<String> names, DataFiles files, String group)
      throws Exception {
    UnaryOperator<String> stem =
        name ->
            Path.of(name).getFileName().toString().replaceFirst("(?i)(?<=.)\\.[^.]+(\\.gz)?$", "");
    Map<String, Instances> sets = new LinkedHashMap<>();
    // Not every data set needs to have the ID, but one must.
    boolean hasId = files.id().isEmpty();
    for (String name : names) {
      TrainingFile file = files.training(name, group, false);
      System.err.println(file.summary(file.group()));
      hasId |= !file.id().isEmpty();
      Instances data =
          TrainingFile.without(
              file.rows(),
              each -> each.name().equals(file.id()) && !file.id().equals(file.group()));
      boolean clashes =
          names.stream()
              .anyMatch(other -> !other.equals(name) && stem.apply(other).equals(stem.apply(name)));
      data.setRelationName(clashes ? name : stem.apply(name));
      sets.put(name, data);
    }
    if (!hasId) {
      throw Options.refusal("id", "the name of a column other than the class", files.id());
    }
    return sets;
  }

  private static LazyMeta lazy(String options) throws Exception {
    if (Stream.of(Utils.splitOptions(options)).anyMatch(List.of("-R", "-K", "-W")::contains)) {
      throw Options.refusal(
          "lazy", "without -R, -K and -W, which are options of the study", options);
    }
    return Options.create(LazyMeta.class, "lazy", LazyMeta.class.getName() + " " + options);
  }

  /** The base learners, by the names that the user gave. */
  private static Map<String, Classifier> learners(List<String> given, Collection<Instances> sets)
      throws Exception {
    List<String> defaults =
        Criterion.defaultFor(sets) == Criterion.RMSE ? REGRESSION_LEARNERS : PAPERS_LEARNERS;
    Map<String, Classifier> learners = new LinkedHashMap<>();
    Set<String> seen = new HashSet<>();
    for (String name : given.isEmpty() ? defaults : given) {
      Classifier learner = Options.create(Classifier.class, "W", name);
      if (learner instanceof LazyMeta) {
        throw Options.refusal(
            "W", "a base learner such as J48. The study puts LazyMeta around it", name);
      }
      if (seen.add(Utils.toCommandLine(learner))) {
        learners.put(name.strip().replaceFirst("^[\\w.]*\\.", ""), learner);
      }
    }
    return learners;
  }

  private static List<Extent> extents(String[] options) throws Exception {
    String ks = Utils.getOption("K", options);
    String radii = Options.text("R", options, ks.isEmpty() ? PAPERS_RADII : "");
    boolean automatic = !Utils.getFlag("no-auto", options);
    List<Extent> extents = new ArrayList<>();
    for (List<Extent> given :
        List.of(
            Extent.parse(Extent.Kind.RADIUS, "R", radii), Extent.parse(Extent.Kind.K, "K", ks))) {
      extents.addAll(given);
      if (automatic && !given.isEmpty() && given.stream().noneMatch(Extent::isAutomatic)) {
        extents.add(new Extent(given.get(0).kind(), Double.NaN));
      }
    }
    return extents;
  }
}
