package lazymeta.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import lazymeta.core.Dataset;
import lazymeta.core.Neighbourhood;
import lazymeta.core.Score;
import lazymeta.local.LocalLearner;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;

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

  private final Dataset dataset;
  private final Validation validation;
  private final Neighbourhood asked;

  /** Each radius's distributions for the validation rows that it has seen. */
  private final Map<Double, List<double[]>> answers = new TreeMap<>();

  private RadiusRace(LocalLearner local, Neighbourhood asked) throws InterruptedException {
    this.asked = asked;
    dataset = local.dataset();
    validation = new Validation(local, ROUNDS[ROUNDS.length - 1]);
  }

  static Choice run(LocalLearner local, Neighbourhood asked, Reporter reporter) throws Exception {
    int rows = local.training().rows().size();
    if (rows < Validation.FEWEST_ROWS) {
      return new Choice(
          asked.withRadius(0), "There are too few rows to validate a radius.\n", rows);
    }
    RadiusRace race = new RadiusRace(local, asked);
    try (Progress progress = reporter.progress("tuning", race.validation.rows().size())) {
      double choice = race.choose(race.candidates(rows, progress), progress);
      return new Choice(asked.withRadius(choice), race.report(choice), rows);
    }
  }

  private List<Double> candidates(int rows, Progress progress) throws Exception {
    // The largest size costs most, and is a neighbourhood only in a much larger set.
    int used = rows >= 4 * SIZES[SIZES.length - 1] ? SIZES.length : SIZES.length - 1;
    int[] sizes = Arrays.stream(SIZES, 0, used).map(size -> Math.min(size, rows - 1)).toArray();
    return Arrays.stream(validation.radiiHolding(sizes, progress))
        .filter(Double::isFinite)
        .distinct()
        .boxed()
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private double choose(List<Double> running, Progress progress) throws Exception {
    double choice = 0;
    int from = 0;
    for (int round : ROUNDS) {
      int to = Math.min(round, validation.rows().size());
      score(running, from, to, progress);
      if (running.isEmpty()) {
        break;
      }
      double best = Collections.min(running, (a, b) -> (int) Math.signum(lead(b, a)));
      double lead = lead(best, 0);
      choice = lead > LEAD_TO_WIN ? best : 0;
      running.removeIf(
          radius -> lead(best, radius) > LAG_BEHIND_BEST || lead(0, radius) >= LAG_BEHIND_EAGER);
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
    List<Neighbourhood> neighbourhoods =
        radii.stream().map(asked.atMost(MOST_ROWS)::withRadius).collect(Collectors.toList());
    double[][][] found = validation.predict(neighbourhoods, from, to, progress);
    for (int candidate = 0; candidate < found.length; candidate++) {
      answers
          .computeIfAbsent(radii.get(candidate), radius -> new ArrayList<>())
          .addAll(List.of(found[candidate]));
    }
  }

  private double[][] answersOf(double radius) {
    return answers.get(radius).toArray(double[][]::new);
  }

  private double lead(double ours, double theirs) {
    return dataset.lead(
        validation.places(answers.get(ours).size()), answersOf(ours), answersOf(theirs));
  }

  private String report(double choice) {
    StringBuilder text = new StringBuilder(Score.TITLE);
    for (double radius : answers.keySet()) {
      Score score = dataset.score(validation.places(answers.get(radius).size()), answersOf(radius));
      text.append(radius == 0 ? "     Radius" + score.heading() + "\n" : "");
      text.append(String.format(Locale.ROOT, "%11s%s", radius == 0 ? "0 (eager)" : radius, score));
      text.append(radius == choice ? "  <- chosen\n" : "\n");
    }
    return text.toString();
  }
}
