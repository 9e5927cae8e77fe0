package lazymeta.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.core.Columns;
import lazymeta.core.Dataset;
import lazymeta.core.LocalSet;
import lazymeta.core.Neighbourhood;
import lazymeta.core.QueryRows;
import lazymeta.core.Score;
import lazymeta.core.Truth;
import lazymeta.local.LocalLearner;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import lazymeta.work.Workers;
import weka.core.Instance;

/**
 * Chooses the radius or k. The candidates predict ever more validation rows, those that fall behind
 * or cost too much drop out, and the best must then beat the eager learner. Differences between
 * candidates are measured in standard errors.
 */
final class Race {
  /** With fewer rows, validation tells nothing. */
  private static final int FEWEST_ROWS = 10;

  private static final int MOST_ROWS = 1500;

  /**
   * The candidates' typical numbers of rows. Only those below half of the training set are used.
   */
  private static final int[] SIZES = {
    3, 4, 6, 9, 12, 18, 25, 35, 50, 70, 100, 140, 200, 280, 400, 560, 800
  };

  /** The number of validation rows used to estimate the candidates' radii and costs. */
  private static final int SAMPLE = 60;

  private static final int ROUNDS = 4;

  /**
   * The first round needs this many rows. Expensive candidates are dropped until the budget allows
   * that.
   */
  private static final int FEWEST_IN_ROUND = 30;

  /** A candidate's score is smoothed with those of candidates fewer than this many sizes away. */
  private static final int REACH = 3;

  private static final double LAG_TO_DROP = 2.5;
  private static final double LEAD_TO_WIN = 1.25;

  /** One neighbourhood, with its distributions for the validation rows that it has seen. */
  private static final class Candidate {
    private final Neighbourhood neighbourhood;
    private double[][] answers = new double[0][];

    /** The cost of predicting one validation row. */
    private double cost;

    Candidate(Neighbourhood neighbourhood) {
      this.neighbourhood = neighbourhood;
    }
  }

  private final Folds folds;
  private final Costs costs;
  private final Truth truth;
  private final Progress progress;
  private final Candidate eager;
  private final List<Candidate> all = new ArrayList<>();
  private double budget;

  private Race(Folds folds, Costs costs, Neighbourhood asked, Progress progress) {
    this.folds = folds;
    this.costs = costs;
    this.progress = progress;
    truth = folds.truth();
    eager = new Candidate(asked.withRadius(0));
    budget = costs.budget() - folds.learners().size() * costs.eager();
  }

  static Choice run(LocalLearner local, Neighbourhood asked, Reporter reporter) throws Exception {
    int rows = local.training().rows().size();
    Costs costs = rows < FEWEST_ROWS ? null : new Costs(local);
    Columns.HeldOut heldOut = costs == null ? null : heldOut(local, costs);
    if (heldOut == null || heldOut.rows.length == 0) {
      return new Choice(
          asked.withRadius(0), "There are too few rows to validate a neighbourhood.\n", rows);
    }
    try (Progress progress = reporter.progress("tuning", heldOut.rows.length);
        Folds folds = new Folds(local, heldOut)) {
      Race race = new Race(folds, costs, asked, progress);
      local
          .threads()
          .inParallel(
              folds.learners().size(),
              progress,
              fold -> folds.learners().get(fold).learnSpaceLike(local));
      local.threads().aside(progress, () -> race.enter(asked, rows));
      Candidate winner = race.winner();
      Optional<Exception> failure =
          folds.learners().stream().flatMap(each -> each.eager().failure().stream()).findFirst();
      String caveat =
          failure
              .map(
                  cause ->
                      "In validation, the rows' own classes answered where the eager learner"
                          + " failed: "
                          + cause)
              .orElse("");
      failure.ifPresent(
          cause ->
              reporter.once(
                  local.training().rows().relationName() + local.learner() + "tuning",
                  () -> caveat));
      return new Choice(winner.neighbourhood, race.report(asked, winner) + caveat, rows);
    }
  }

  /**
   * Each fold hides up to a tenth of the rows. If the eager models would then take over a third of
   * the budget, there are fewer folds, which hide up to a fifth.
   */
  private static Columns.HeldOut heldOut(LocalLearner local, Costs costs)
      throws InterruptedException {
    double wanted =
        local.training().groups().exist()
            ? 1
            : Math.min(1, (double) MOST_ROWS / local.training().rows().size());
    int folds =
        (int) Math.max(1, Math.min(Math.ceil(10 * wanted), costs.budget() / 3 / costs.eager()));
    return local.heldOut(folds, Math.min(wanted, folds / 5.0), MOST_ROWS);
  }

  /** Finds the candidates and their costs. The core does both, and trains nothing. */
  private void enter(Neighbourhood asked, int rows) throws InterruptedException {
    int[] sizes = Arrays.stream(SIZES).filter(size -> 2 * size < rows).toArray();
    int sample =
        (int)
            Math.min(
                Math.min(SAMPLE, folds.rows().size()), FEWEST_ROWS + budget / 20 / costs.search());
    budget -= 3 * sample * costs.search();
    DoubleStream.Builder relative = DoubleStream.builder();
    for (int fold = 0; fold < folds.learners().size() && asked.leavesRadiusOpen(); fold++) {
      List<Instance> queries = folds.rowsAt(folds.indicesOf(fold, 0, sample));
      Arrays.stream(folds.learners().get(fold).dataset().relativeDistances(queries, null, sizes))
          .forEach(relative);
    }
    Stream<Neighbourhood> neighbourhoods =
        asked.leavesRadiusOpen()
            ? Arrays.stream(Radii.typical(relative.build().toArray(), sizes.length))
                .filter(Double::isFinite)
                .distinct()
                .mapToObj(asked::withRadius)
            : Arrays.stream(sizes).mapToObj(asked::withK);
    neighbourhoods.map(Candidate::new).forEach(all::add);
    for (int fold = 0; fold < folds.learners().size(); fold++) {
      LocalLearner learner = folds.learners().get(fold);
      for (Instance query : folds.rowsAt(folds.indicesOf(fold, 0, sample))) {
        Workers.checkStop();
        LocalSet[] sets =
            learner.dataset()
                .select(QueryRows.of(query), neighbourhoodsOf(all), learner.seed(), Dataset.QUERY)[
                0];
        IntStream.range(0, sets.length)
            .forEach(at -> all.get(at).cost += costs.model(sets[at].entries()) / sample);
      }
    }
  }

  private static List<Neighbourhood> neighbourhoodsOf(List<Candidate> candidates) {
    return candidates.stream().map(each -> each.neighbourhood).collect(Collectors.toList());
  }

  private Candidate winner() throws Exception {
    List<Candidate> running = new ArrayList<>(all);
    int total = folds.rows().size();
    if (total * costOf(running) > 2 * budget) {
      // On a tight budget, drop every other candidate: more validation rows are worth more than a
      // finer grid.
      running.removeIf(each -> all.indexOf(each) % 2 == 1);
    }
    while (!running.isEmpty() && Math.min(total, FEWEST_IN_ROUND) * costOf(running) > budget / 2) {
      running.remove(Collections.max(running, Comparator.comparingDouble(each -> each.cost)));
    }
    for (int left = ROUNDS;
        left > 0 && !running.isEmpty() && eager.answers.length < total;
        left--) {
      int open = total - eager.answers.length;
      double affordable = budget / costOf(running);
      int rows =
          (int)
              Math.min(
                  Math.min(open, affordable),
                  Math.max(FEWEST_IN_ROUND, Math.min(open, affordable) / left));
      advance(running, Math.max(rows, eager.answers.length == 0 ? FEWEST_ROWS / 5 : 0));
      running.sort((a, b) -> (int) Math.signum(lead(b, a)));
      Candidate best = running.get(0);
      running.removeIf(each -> lead(best, each) > LAG_TO_DROP || lead(eager, each) > LAG_TO_DROP);
      // Also drop up to the worse half, if the budget would not last to the final round.
      int half = (running.size() + 1) / 2;
      while (running.size() > half && (total - eager.answers.length) * costOf(running) > budget) {
        running.remove(running.size() - 1);
      }
    }
    Candidate best =
        running.stream()
            .max(Comparator.comparingDouble(each -> smoothedLead(each, running)))
            .orElse(eager);
    return lead(best, eager) > LEAD_TO_WIN ? best : eager;
  }

  /** Similar sizes perform similarly, so their mean is more reliable than a single score. */
  private double smoothedLead(Candidate candidate, List<Candidate> running) {
    Candidate leader = running.get(0);
    int place = all.indexOf(candidate);
    double sum = 0;
    double weights = 0;
    for (Candidate other : running) {
      double weight = Math.max(0, REACH - Math.abs(all.indexOf(other) - place));
      sum += weight * truth.gain(other.answers, leader.answers);
      weights += weight;
    }
    return sum / weights;
  }

  private double costOf(List<Candidate> candidates) {
    return costs.search() + candidates.stream().mapToDouble(each -> each.cost).sum();
  }

  /** Has the candidates and the eager learner predict the next {@code rows} validation rows. */
  private void advance(List<Candidate> running, int rows) throws Exception {
    List<Candidate> asked = new ArrayList<>(running);
    asked.add(eager);
    int from = eager.answers.length;
    asked.forEach(each -> each.answers = Arrays.copyOf(each.answers, from + rows));
    folds.answer(
        neighbourhoodsOf(asked),
        from,
        from + rows,
        true,
        progress,
        (row, answers) ->
            IntStream.range(0, answers.length)
                .forEach(at -> asked.get(at).answers[row] = answers[at].distribution()));
    budget -= rows * costOf(running);
  }

  private double lead(Candidate ours, Candidate theirs) {
    return truth.lead(ours.answers, theirs.answers);
  }

  private String report(Neighbourhood asked, Candidate winner) {
    if (eager.answers.length == 0) {
      return "Every neighbourhood would hold no row, or too many to validate.\n";
    }
    StringBuilder text = new StringBuilder(Score.TITLE);
    text.append(
        String.format(
            "%11s%s\n",
            asked.leavesRadiusOpen() ? "Radius" : "k", truth.score(eager.answers).heading()));
    for (Candidate each :
        Stream.concat(Stream.of(eager), all.stream()).collect(Collectors.toList())) {
      text.append(String.format("%11s", each == eager ? "0 (eager)" : each.neighbourhood.extent()));
      text.append(
          each.answers.length == 0 ? "  too costly to validate" : truth.score(each.answers));
      text.append(each == winner ? "  <- chosen\n" : "\n");
    }
    return text.toString();
  }
}
