package lazymeta.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lazymeta.core.Columns;
import lazymeta.core.LocalSet;
import lazymeta.core.Neighbourhood;
import lazymeta.core.QueryRows;
import lazymeta.core.Race;
import lazymeta.core.Score;
import lazymeta.local.LocalLearner;
import lazymeta.local.Queries;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import lazymeta.work.Workers;
import weka.core.Instance;

/** Chooses the radius or k: finds the candidates, and answers for them in the core's race. */
final class Tuner extends Race {
  /** With fewer rows, validation tells nothing. */
  private static final int FEWEST_ROWS = 10;

  private static final int MOST_ROWS = 1500;

  /** The candidates' typical numbers of rows, as far as they are below a quarter of all. */
  private static final int[] SIZES = {3, 6, 12, 25, 50, 100, 200, 400, 800};

  /** The number of validation rows used to estimate the candidates' radii and costs. */
  private static final int SAMPLE = 60;

  private static final String FAILED =
      "In validation, the rows' own classes answered where the eager learner failed: ";

  private final Folds folds;
  private final Costs costs;
  private final Progress progress;
  private double budget;
  private int thinning = 1;

  /** The neighbourhoods from the smallest to the largest, and then the eager learner's. */
  private final List<Neighbourhood> candidates = new ArrayList<>();

  /** What each but the last costs for one validation row. */
  private double[] candidateCosts;

  private Tuner(Folds folds, Costs costs, Progress progress) {
    this.folds = folds;
    this.costs = costs;
    this.progress = progress;
    budget = costs.budget() - folds.learners().size() * costs.eager();
  }

  static Choice choose(LocalLearner local, Neighbourhood asked, Reporter reporter)
      throws Exception {
    int rows = local.training().rows().size();
    Costs costs = rows < FEWEST_ROWS ? null : new Costs(local);
    Columns.HeldOut heldOut = costs == null ? null : heldOut(local, costs);
    if (heldOut == null || heldOut.rows.length == 0) {
      return new Choice(
          asked.withRadius(0), "There are too few rows to validate a neighbourhood.\n", rows);
    }
    try (Progress progress = reporter.progress("tuning", heldOut.rows.length);
        Folds folds = new Folds(local, heldOut)) {
      Tuner tuner = new Tuner(folds, costs, progress);
      local
          .threads()
          .inParallel(
              folds.learners().size(),
              progress,
              fold -> folds.learners().get(fold).learnSpaceLike(local));
      local.threads().aside(progress, () -> tuner.enter(asked, rows));
      int winner =
          tuner.run(
              local.training().rows(), heldOut, tuner.budget, costs.search(), tuner.candidateCosts);
      String caveat =
          folds.learners().stream()
              .flatMap(each -> each.eager().failure().stream())
              .map(cause -> FAILED + cause)
              .findFirst()
              .orElse("");
      if (!caveat.isEmpty()) {
        String topic = local.training().rows().relationName() + local.learner() + "tuning";
        reporter.once(topic, () -> caveat);
      }
      return new Choice(tuner.candidates.get(winner), tuner.report(asked, winner) + caveat, rows);
    }
  }

  /** Each fold hides up to a fifth of the rows. Their eager models get a third of the budget. */
  private static Columns.HeldOut heldOut(LocalLearner local, Costs costs)
      throws InterruptedException {
    double rows = local.training().rows().size();
    double wanted = local.training().groups().exist() ? 1 : Math.min(1, MOST_ROWS / rows);
    int folds =
        (int) Math.max(1, Math.min(Math.ceil(5 * wanted), costs.budget() / 3 / costs.eager()));
    return local.heldOut(folds, Math.min(wanted, folds / 5.0), MOST_ROWS);
  }

  /** Finds the candidates and their costs. The core does both, and trains nothing. */
  private void enter(Neighbourhood asked, int rows) throws InterruptedException {
    int[] sizes =
        Arrays.stream(SIZES).filter(size -> size == SIZES[0] || 4 * size < rows).toArray();
    double affordable = FEWEST_ROWS + budget / 20 / costs.search();
    int sample = (int) Math.min(Math.min(SAMPLE, folds.rows().size()), affordable);
    budget -= 3 * sample * costs.search();
    DoubleStream.Builder relative = DoubleStream.builder();
    for (int fold = 0; fold < folds.learners().size() && asked.leavesRadiusOpen(); fold++) {
      List<Instance> queries = folds.rowsAt(folds.indicesOf(fold, 0, sample));
      Arrays.stream(folds.learners().get(fold).dataset().relativeDistances(queries, null, sizes))
          .forEach(relative);
    }
    if (asked.leavesRadiusOpen()) {
      DoubleStream radii = Arrays.stream(Radii.typical(relative.build().toArray(), sizes.length));
      radii.filter(Double::isFinite).distinct().forEach(it -> candidates.add(asked.withRadius(it)));
    } else {
      Arrays.stream(sizes).forEach(k -> candidates.add(asked.withK(k)));
    }
    candidateCosts = new double[candidates.size()];
    for (int fold = 0; fold < folds.learners().size(); fold++) {
      LocalLearner learner = folds.learners().get(fold);
      for (Instance query : folds.rowsAt(folds.indicesOf(fold, 0, sample))) {
        Workers.checkStop();
        QueryRows one = QueryRows.of(query);
        LocalSet[] sets = new Queries(learner, one, learner.members(candidates)).select(one, 0)[0];
        for (int at = 0; at < sets.length; at++) {
          candidateCosts[at] += costs.model(sets[at].entries()) / sample;
        }
      }
    }
    candidates.add(asked.withRadius(0));
  }

  @Override
  protected double[][][] distributions(int[] asked, int from, int to, int oneIn) throws Exception {
    if (oneIn != thinning) {
      folds.learners().forEach(each -> each.thinEager(oneIn));
      thinning = oneIn;
    }
    double[][][] distributions = new double[asked.length][to - from][];
    folds.answer(
        Arrays.stream(asked).mapToObj(candidates::get).toList(),
        from,
        to,
        true,
        progress,
        (row, answers) -> {
          for (int at = 0; at < answers.length; at++) {
            distributions[at][row - from] = answers[at].distribution();
          }
        });
    return distributions;
  }

  private String report(Neighbourhood asked, int winner) {
    int eager = candidates.size() - 1;
    if (score(eager).rows() == 0) {
      return "Every neighbourhood would hold no row, or too many to validate.\n";
    }
    StringBuilder text = new StringBuilder(Score.TITLE);
    text.append(
        String.format(
            "%11s%s\n", asked.leavesRadiusOpen() ? "Radius" : "k", score(eager).heading()));
    for (int each : IntStream.concat(IntStream.of(eager), IntStream.range(0, eager)).toArray()) {
      text.append(
          String.format("%11s", each == eager ? "0 (eager)" : candidates.get(each).extent()));
      text.append(score(each).rows() == 0 ? "  too costly to validate" : score(each));
      text.append(each == winner ? "  <- chosen\n" : "\n");
    }
    return text + (thinning > 1 ? "A sample of the rows sufficed for the eager learner.\n" : "");
  }
}
