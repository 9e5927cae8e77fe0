package lazymeta.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import lazymeta.engine.Engine;
import lazymeta.engine.Member;
import lazymeta.engine.Plan;
import lazymeta.engine.Progress;
import lazymeta.engine.Reporter;

/**
 * Chooses the radius. A few candidates predict ever more validation rows, those that fall behind
 * drop out, and the best must then beat the eager learner clearly. Leads are in standard errors.
 */
final class RadiusRace {
  /** The rows that the candidate radii typically hold. */
  private static final int[] SIZES = {5, 20, 80, 320};

  /** The validation rows seen by the end of each round. */
  private static final int[] ROUNDS = {100, 200, 400};

  private static final double LEAD_TO_WIN = 1.5;
  private static final double LEAD_TO_STOP = 3;
  private static final double LAG_BEHIND_BEST = 1;
  private static final double LAG_BEHIND_EAGER = 0.5;

  private final Validation validation;
  private final DoubleFunction<Member> within;
  private final Map<Double, Losses> scores = new TreeMap<>();

  private RadiusRace(Engine engine, DoubleFunction<Member> within) throws InterruptedException {
    this.within = within;
    validation = new Validation(engine, ROUNDS[ROUNDS.length - 1]);
  }

  /** {@code within} makes the member for a radius. */
  static Plan run(Engine engine, DoubleFunction<Member> within, Reporter reporter)
      throws Exception {
    int rows = engine.training().rows().size();
    if (rows < Validation.FEWEST_ROWS) {
      return Plan.of(within.apply(0), "There are too few rows to validate a radius.\n");
    }
    RadiusRace race = new RadiusRace(engine, within);
    try (Progress progress = reporter.progress("tuning", race.validation.rows().size())) {
      double choice = race.choose(race.candidates(rows, progress), progress);
      return Plan.of(within.apply(choice), race.report(choice));
    }
  }

  private List<Double> candidates(int rows, Progress progress) throws Exception {
    // The largest size costs most, and is a neighbourhood only in a much larger set.
    int used = rows >= 4 * SIZES[SIZES.length - 1] ? SIZES.length : SIZES.length - 1;
    int[] sizes = Arrays.stream(SIZES, 0, used).map(size -> Math.min(size, rows - 1)).toArray();
    return Arrays.stream(validation.radiiHolding(within.apply(0).metric(), sizes, progress))
        .filter(Double::isFinite)
        .distinct()
        .boxed()
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private double choose(List<Double> running, Progress progress) throws Exception {
    Losses eager = new Losses(validation.rows());
    scores.put(0.0, eager);
    running.forEach(radius -> scores.put(radius, new Losses(validation.rows())));
    double[][] eagerAnswers = validation.eager(progress);
    double choice = 0;
    int from = 0;
    for (int round : ROUNDS) {
      int to = Math.min(round, eagerAnswers.length);
      Arrays.stream(eagerAnswers, from, to).forEach(eager::add);
      if (running.isEmpty()) {
        break;
      }
      score(running, eagerAnswers, from, to, progress);
      double best = Collections.min(running, Comparator.comparing(r -> scores.get(r).mean()));
      double lead = scores.get(best).leadOver(eager);
      choice = lead > LEAD_TO_WIN ? best : 0;
      running.removeIf(
          radius ->
              scores.get(best).leadOver(scores.get(radius)) > LAG_BEHIND_BEST
                  || eager.leadOver(scores.get(radius)) >= LAG_BEHIND_EAGER);
      if (running.isEmpty() || (running.size() == 1 && lead > LEAD_TO_STOP)) {
        break;
      }
      from = to;
    }
    return choice;
  }

  private void score(List<Double> radii, double[][] eager, int from, int to, Progress progress)
      throws Exception {
    List<Member> members = radii.stream().map(within::apply).collect(Collectors.toList());
    double[][][] local = validation.local(members, from, to, progress);
    for (int candidate = 0; candidate < local.length; candidate++) {
      for (int row = from; row < to; row++) {
        double[] distribution = local[candidate][row - from];
        scores.get(radii.get(candidate)).add(distribution != null ? distribution : eager[row]);
      }
    }
  }

  private String report(double choice) {
    boolean nominal = validation.rows().get(0).classAttribute().isNominal();
    StringBuilder text =
        new StringBuilder("Validation on training rows, each left out in turn:\n\n");
    text.append("     Radius").append(Losses.heading(nominal)).append('\n');
    scores.forEach(
        (radius, losses) ->
            text.append(
                String.format(
                    Locale.ROOT,
                    "%11s%s%s\n",
                    radius == 0 ? "0 (eager)" : radius,
                    losses,
                    radius == choice ? "  <- chosen" : "")));
    return text.toString();
  }
}
