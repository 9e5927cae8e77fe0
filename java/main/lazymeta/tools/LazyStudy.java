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
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import lazymeta.files.DataFiles;
import lazymeta.files.RowIds;
import lazymeta.files.TrainingFile;
import lazymeta.files.WholeFile;
import lazymeta.options.Options;
import lazymeta.report.Drawing;
import lazymeta.report.PlainText;
import lazymeta.study.Criterion;
import lazymeta.study.ExperimenterResults;
import lazymeta.study.Extent;
import lazymeta.study.Journal;
import lazymeta.study.Protocol;
import lazymeta.study.RankFigure;
import lazymeta.study.Standings;
import lazymeta.study.Study;
import lazymeta.study.StudyData;
import lazymeta.study.StudyFigure;
import lazymeta.study.StudyTable;
import lazymeta.workbench.Inputs;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Utils;

/** Compares whole schemes, or radii as the paper does, and writes a table and a figure. */
public final class LazyStudy extends Tool {
  private static final String PAPERS_RADII = "0.02,0.05,0.1,0.2";
  private static final List<String> PAPERS_LEARNERS = List.of("J48", "PART", "SMO", "NaiveBayes");
  private static final List<String> REGRESSION_LEARNERS = List.of("LinearRegression", "REPTree");
  private static final String JOURNAL = "folds.jsonl";

  @Override
  String synopsis() {
    return String.join(
        "\n",
        "Cross-validates whole schemes, or learners eager and lazy, and writes a table and a"
            + " figure.",
        "After an interruption, the same command goes on where it stopped.",
        "",
        "  java weka.Run LazyStudy -t a.arff -t b.csv -scheme LazyBlend -scheme RandomForest",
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
            "scheme",
            "scheme",
            "A whole scheme with its options, in quotes, in place of -W, -R, -K, -no-auto and"
                + " -lazy. Give it once for each. The others are tested against the first."),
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
        Options.describe(
            "group",
            "column",
            "The column that tells which rows share a fold. It is not learned from. (default: an"
                + " -id that repeats)"),
        SCORE,
        Options.describe("runs", "number", "The number of cross-validations. (default 10)"),
        FOLDS,
        Options.describe("num-slots", "number", "The most threads; 0 uses all cores. (default 0)"),
        Options.describe(
            "o", "folder", "Where the tables, figures and results go. (default study)"));
  }

  @Override
  void execute(String[] options) throws Exception {
    Map<String, Classifier> schemes = named("scheme", repeated("scheme", options));
    for (String option : List.of("W", "R", "K", "no-auto", "lazy")) {
      if (!schemes.isEmpty() && Utils.getOptionPos(option, options) >= 0) {
        throw new IllegalArgumentException(
            "A study compares whole schemes or radii: drop -scheme or -"
                + option
                + ". A scheme's own options go inside its quotes.");
      }
    }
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
    String group =
        group(
            Utils.getOption("group", options),
            schemes.isEmpty() ? List.of(lazy) : schemes.values());
    DataFiles files = new DataFiles(options);
    Map<String, StudyData> sets = read(dataFiles(options), files, group, !schemes.isEmpty());

    Criterion usual = Criterion.defaultFor(sets.values().stream().map(StudyData::rows).toList());
    Criterion criterion = asked.orElse(usual);
    Study study =
        schemes.isEmpty()
            ? new Study(lazy, learners(learners, usual), extents, protocol)
            : new Study(schemes, protocol);
    for (Map.Entry<String, StudyData> set : sets.entrySet()) {
      try {
        criterion.check(set.getValue().rows());
        study.check(set.getValue());
      } catch (Exception e) {
        throw new IllegalArgumentException(set.getKey() + ": " + PlainText.cause(e), e);
      }
    }
    Map<String, WholeFile.Content> outputs = outputs(study, criterion);
    prepare(folder, outputs.keySet(), sets.keySet());
    try (Journal journal = Journal.open(folder.resolve(JOURNAL))) {
      study.run(
          List.copyOf(sets.values()),
          journal,
          slots,
          next -> System.err.println(PlainText.line(next)));
    }
    System.out.print(new StudyTable(study, criterion));
    for (Map.Entry<String, WholeFile.Content> output : outputs.entrySet()) {
      WholeFile.write(folder.resolve(output.getKey()).toString(), output.getValue());
    }
    System.err.println(PlainText.line("The tables, figures and results are in " + folder + "."));
  }

  /** A group that one scheme is given holds for the study, or the others would learn from it. */
  private static String group(String given, Collection<Classifier> schemes) {
    Set<String> groups = new TreeSet<>(Set.of(given));
    schemes.forEach(scheme -> groups.add(Inputs.groupOf(scheme)));
    groups.remove("");
    if (groups.size() > 1) {
      throw Options.refusal("group", "the same for all schemes", String.join(" and ", groups));
    }
    return String.join("", groups);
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
    Supplier<StudyTable> table = () -> new StudyTable(study, criterion);
    Supplier<Drawing> figure =
        () ->
            study.isOfSchemes()
                ? new RankFigure(study, criterion)
                : new StudyFigure(study, criterion);
    Map<String, WholeFile.Content> outputs = new LinkedHashMap<>();
    outputs.put("table.txt", text(() -> table.get().toString()));
    outputs.put("table.csv", out -> table.get().writeCsv(out));
    outputs.put("table.tex", text(() -> table.get().toLatex()));
    outputs.put("results.arff", text(() -> ExperimenterResults.of(study) + "\n"));
    if (study.isOfSchemes()) {
      outputs.put("ranks.csv", out -> new Standings(study, criterion).writeCsv(out));
    }
    outputs.put("figure.svg", out -> out.write(figure.get().toSvg()));
    outputs.put("figure.pdf", out -> out.write(figure.get().toPdf()));
    outputs.put("figure.png", out -> out.write(figure.get().toPng()));
    return outputs;
  }

  private static WholeFile.Content text(Supplier<String> text) {
    return out -> out.write(text.get().getBytes(StandardCharsets.UTF_8));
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
  private static Map<String, StudyData> read(
      List<String> names, DataFiles files, String group, boolean keepsText) throws Exception {
    UnaryOperator<String> stem =
        name ->
            Path.of(name).getFileName().toString().replaceFirst("(?i)(?<=.)\\.[^.]+(\\.gz)?$", "");
    Map<String, StudyData> sets = new LinkedHashMap<>();
    // Not every data set needs to have the ID, but one must.
    boolean hasId = files.id().isEmpty();
    for (String name : names) {
      TrainingFile file = files.training(name, group, keepsText);
      boolean isById = group.isEmpty() && RowIds.of(file.all(), file.id()).repeat();
      String grouping = isById ? file.id() : file.group();
      System.err.println(file.summary(grouping));
      hasId |= !file.id().isEmpty();
      Instances data =
          TrainingFile.without(
              file.rows(), each -> each.name().equals(file.id()) && !file.id().equals(grouping));
      boolean clashes =
          names.stream()
              .anyMatch(other -> !other.equals(name) && stem.apply(other).equals(stem.apply(name)));
      data.setRelationName(clashes ? name : stem.apply(name));
      sets.put(name, new StudyData(data, grouping));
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

  private static Map<String, Classifier> learners(List<String> given, Criterion usual)
      throws Exception {
    List<String> defaults = usual == Criterion.RMSE ? REGRESSION_LEARNERS : PAPERS_LEARNERS;
    Map<String, Classifier> learners = named("W", given.isEmpty() ? defaults : given);
    learners.forEach((name, learner) -> {
      if (learner instanceof LazyMeta) {
        throw Options.refusal(
            "W",
            "a base learner such as J48. The study puts LazyMeta around it; -scheme does not",
            name);
      }
    });
    return learners;
  }

  /** The schemes of an option, each once, by the names that the user gave. */
  private static Map<String, Classifier> named(String option, List<String> given) throws Exception {
    Map<String, Classifier> schemes = new LinkedHashMap<>();
    Set<String> seen = new HashSet<>();
    for (String name : given) {
      Classifier scheme = Options.create(Classifier.class, option, name);
      if (seen.add(Utils.toCommandLine(scheme))) {
        schemes.put(name.strip().replaceFirst("^[\\w.]*\\.", ""), scheme);
      }
    }
    return schemes;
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
