package lazymeta.tools;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import lazymeta.LazyClassifier;
import lazymeta.core.Dataset;
import lazymeta.core.Metric;
import lazymeta.core.Neighbourhood;
import lazymeta.data.Groups;
import lazymeta.kernel.SpaceKind;
import lazymeta.local.LocalLearner;
import lazymeta.local.Member;
import lazymeta.local.Queries;
import lazymeta.model.Notices;
import lazymeta.tuning.Radii;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.functions.LinearRegression;
import weka.classifiers.meta.LazyMeta;
import weka.classifiers.rules.ZeroR;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.gui.Logger;

/** Measures a radius curve, on the folds of WEKA's own cross-validation. */
public final class RadiusSweep {
  /** WEKA's usual number of folds. */
  public static final int FOLDS = 10;

  /** Each scored row costs a local model for each radius, so large data is scored on a sample. */
  public static final int MOST_ROWS = 2000;

  /** The numbers of rows that the radii hold around a typical row. */
  private static final int[] SIZES = {1, 2, 5, 10, 20, 50, 100, 200, 500};

  private static final int ROWS_FOR_RADII = 200;

  private final LazyMeta scheme;
  private final Metric metric;
  private final Instances data;
  private final String note;
  private final Reporter reporter = new Reporter("LazyRadiusCurve");

  /** For the lazy scheme inside any wrappers, on the rows as they reach it. */
  public static RadiusSweep of(Classifier scheme, Instances data, Logger log) throws Exception {
    Classifier inner = Subject.innermost(scheme);
    if (!(inner instanceof LazyClassifier)) {
      throw new IllegalArgumentException(
          "Only LazyMeta and LazyBlend have a radius curve, not "
              + inner.getClass().getName()
              + ".");
    }
    return new RadiusSweep((LazyClassifier) inner, Subject.inputsOf(scheme, data), log);
  }

  /**
   * A scheme without a radius of its own is swept as a LazyMeta with its base learner. Progress
   * goes to the log, or to the terminal if that is null.
   */
  public RadiusSweep(LazyClassifier given, Instances data, Logger log) throws Exception {
    this.data = data;
    reporter.setLog(log);
    if (given instanceof LazyMeta) {
      scheme = (LazyMeta) AbstractClassifier.makeCopy(given);
      note = scheme.getNumNeighbours() != 0 ? "The radii take the place of the scheme's -K." : "";
    } else {
      scheme = new LazyMeta();
      scheme.setClassifier(learnerOf(given, data));
      scheme.setSeed(given.getSeed());
      scheme.setGroup(given.getGroup());
      scheme.setNumSlots(given.getNumSlots());
      note = given.getClass().getSimpleName() + " has no one radius, so this is LazyMeta's curve.";
    }
    metric = new Metric(scheme.getDistance(), scheme.getNormalize());
    // This build trains nothing, but refuses bad data and options, with the user's row numbers.
    scheme.setRadius(0);
    scheme.setNumNeighbours(0);
    scheme.buildClassifier(data);
    if (data.stream().filter(RadiusSweep::counts).limit(2).count() < 2) {
      throw new IllegalArgumentException("Cross-validation needs two or more rows with a class.");
    }
  }

  /** A blend needs no base learner, and a curve does. */
  private static Classifier learnerOf(LazyClassifier blend, Instances data) throws Exception {
    Classifier own = blend.learnerFor(data);
    if (own.getClass() != ZeroR.class) {
      return AbstractClassifier.makeCopy(own);
    }
    return data.classAttribute().isNominal() ? new NaiveBayes() : new LinearRegression();
  }

  private static boolean counts(Instance row) {
    return !row.classIsMissing() && row.weight() > 0;
  }

  /** Radii from the data's own distances: from mostly empty up to some hundred rows. */
  public double[] radii() throws Exception {
    LocalLearner local = local(data);
    Instances rows = local.training().rows();
    int[] sample = Rows.spread(rows.size(), ROWS_FOR_RADII).toArray();
    List<Instance> queries = Arrays.stream(sample).mapToObj(rows::get).collect(Collectors.toList());
    int[] exclusions = Arrays.stream(sample).map(row -> Dataset.exclusion(row, true)).toArray();
    int[] sizes = Arrays.stream(SIZES).filter(size -> size < rows.size()).toArray();
    double[] all = local.dataset().relativeDistances(queries, exclusions, sizes);
    double mostlyEmpty = Radii.holding(Radii.column(all, 0, sizes.length), 0.1);
    return DoubleStream.concat(
            DoubleStream.of(mostlyEmpty), Arrays.stream(Radii.typical(all, sizes.length)))
        .filter(Double::isFinite)
        .toArray();
  }

  /**
   * Scores these radii and 0 on at most {@code mostRows} rows; 0 means all. {@code shareDone} is
   * called on any thread. An interrupt stops the work.
   */
  public RadiusCurve run(
      double[] radii, int folds, int seed, int mostRows, DoubleConsumer shareDone)
      throws Exception {
    List<Tally> tallies = new ArrayList<>();
    for (double radius :
        DoubleStream.concat(DoubleStream.of(0), Arrays.stream(radii))
            .sorted()
            .distinct()
            .toArray()) {
      tallies.add(new Tally(radius, data));
    }
    int used = Math.min(folds, data.size());
    Random random = new Random(seed);
    Instances shuffled = new Instances(data);
    shuffled.randomize(random);
    shuffled.stratify(used);
    List<Instances> tests = testRows(shuffled, used, mostRows == 0 ? data.size() : mostRows);
    int total = tests.stream().mapToInt(Instances::size).sum();
    AtomicInteger done = new AtomicInteger();
    Runnable rowDone = () -> shareDone.accept(done.incrementAndGet() / (double) total);
    try (Progress progress = reporter.progress("scoring", total)) {
      for (int fold = 0; fold < used; fold++) {
        score(
            local(shuffled.trainCV(used, fold, random)),
            tests.get(fold),
            tallies,
            progress,
            rowDone);
      }
    }
    return new RadiusCurve(
        tallies.stream().map(Tally::point).collect(Collectors.toList()),
        data.classAttribute(),
        caption(used, total));
  }

  /** By fold, the rows to score. A fold is sorted by class, so an even spread is stratified. */
  private static List<Instances> testRows(Instances shuffled, int folds, int mostRows) {
    List<Instances> tests = new ArrayList<>();
    long before = 0;
    long all = shuffled.stream().filter(RadiusSweep::counts).count();
    for (int fold = 0; fold < folds; fold++) {
      Instances whole = shuffled.testCV(folds, fold);
      List<Instance> rows = whole.stream().filter(RadiusSweep::counts).collect(Collectors.toList());
      long quota = (before + rows.size()) * mostRows / all - before * mostRows / all;
      before += rows.size();
      Instances test = new Instances(whole, 0);
      Rows.spread(rows.size(), (int) quota).forEach(row -> test.add(rows.get(row)));
      tests.add(test);
    }
    return tests;
  }

  private LocalLearner local(Instances training) throws Exception {
    LocalLearner local =
        LocalLearner.of(
            training,
            Groups.find(scheme.getGroup(), training),
            scheme.getClassifier(),
            metric,
            scheme.getSeed());
    local.threads().setSlots(scheme.getNumSlots());
    if (scheme.getSpace() != SpaceKind.PLAIN) {
      local.learnSpace(scheme.getSpace()).ifPresent(local::setSpace);
    }
    return local;
  }

  /** All radii are answered together, so a fold trains the eager learner only once. */
  private void score(
      LocalLearner local, Instances test, List<Tally> tallies, Progress progress, Runnable rowDone)
      throws Exception {
    List<Member> members = new ArrayList<>();
    for (Tally tally : tallies) {
      members.add(
          new Member(
              local.dataset(),
              Neighbourhood.within(tally.radius(), scheme.getKernel(), scheme.getUseWeights())));
    }
    Notices notices = new Notices(local, reporter);
    double[][][] distributions = new double[test.size()][members.size()][];
    local.answerAll(
        new Queries(local, test, members),
        progress,
        (row, answers) -> {
          for (int member = 0; member < answers.length; member++) {
            distributions[row][member] = notices.noted(answers[member]);
            tallies.get(member).count(answers[member]);
          }
          rowDone.run();
        });
    // In the rows' order, so that no sum depends on the threads.
    for (int row = 0; row < test.size(); row++) {
      for (int member = 0; member < members.size(); member++) {
        tallies.get(member).score(test.get(row), distributions[row][member]);
      }
    }
  }

  private List<String> caption(int folds, int scored) {
    long rows = data.stream().filter(RadiusSweep::counts).count();
    List<String> lines = new ArrayList<>();
    lines.add("Base learner: " + Utils.toCommandLine(scheme.getClassifier()).strip());
    lines.add(
        String.format(
            "%s-fold cross-validation of '%s', scored on %s%s rows",
            folds, data.classAttribute().name(), scored < rows ? scored + " of " : "", rows));
    if (!note.isEmpty()) {
      lines.add(note);
    }
    lines.replaceAll(PlainText::line);
    return lines;
  }
}
