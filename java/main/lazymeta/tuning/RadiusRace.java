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
import java.util.stream.IntStream;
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

  /** In large nominal data even the smallest radius can hold a good share of all rows. */
  private static final int MOST_ROWS = 2000;

  private static final double LEAD_TO_WIN = 1.5;
  private static final double LEAD_TO_STOP = 3;
  private static final double LAG_BEHIND_BEST = 1;
  private static final double LAG_BEHIND_EAGER = 0.5;

  private final Engine engine;
  private final Validation validation;
  private final DoubleFunction<Member> within;
  private final Map<Double, Losses> scores = new TreeMap<>();

  private RadiusRace(Engine engine, DoubleFunction<Member> within) throws InterruptedException {
    this.engine = engine;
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
    double choice = 0;
    int from = 0;
    for (int round : ROUNDS) {
      int to = Math.min(round, validation.rows().size());
      score(running, from, to, progress);
      if (running.isEmpty()) {
        break;
      }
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

  /** Scores the radii, and the eager learner, on some more validation rows. */
  private void score(List<Double> running, int from, int to, Progress progress) throws Exception {
    List<Double> radii = new ArrayList<>(running);
    radii.add(0.0);
    List<Member> members =
        radii.stream()
            .map(within::apply)
            .map(member -> new Member(member.metric(), member.neighbourhood().atMost(MOST_ROWS)))
            .collect(Collectors.toList());
    int[] indices = IntStream.range(from, to).toArray();
    for (double[][] ofRow : validation.predict(members, indices, engine.geometries(), progress)) {
      for (int candidate = 0; candidate < ofRow.length; candidate++) {
        scores.get(radii.get(candidate)).add(ofRow[candidate]);
      }
    }
  }

  private String report(double choice) {
    StringBuilder text = new StringBuilder(Losses.TITLE);
    text.append("     Radius").append(Losses.heading(validation.rows())).append('\n');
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
