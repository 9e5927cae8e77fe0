package lazymeta.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lazymeta.engine.Member;
import lazymeta.engine.Plan;
import weka.core.Instance;

/**
 * Picks members one by one, each time the one that most lowers the squared error of their average.
 * That favours members whose mistakes differ over those that are merely good alone.
 */
final class Team {
  private final List<Member> pool;
  private final List<Instance> rows;

  /** By validation row and member. */
  private final double[][][] distributions;

  private final List<Integer> picked = new ArrayList<>();

  Team(List<Member> pool, List<Instance> rows, double[][][] distributions) {
    this.pool = pool;
    this.rows = rows;
    this.distributions = distributions;
  }

  Plan pick(int size) {
    while (picked.size() < Math.min(size, pool.size())) {
      double[] errors = IntStream.range(0, pool.size()).mapToDouble(this::errorWith).toArray();
      picked.add(
          IntStream.range(0, pool.size())
              .boxed()
              .filter(candidate -> !picked.contains(candidate))
              .min(Comparator.comparingDouble(candidate -> errors[candidate]))
              .orElseThrow());
    }
    double[] shares = new double[picked.size()];
    Arrays.fill(shares, 1.0 / shares.length);
    return new Plan(picked.stream().map(pool::get).collect(Collectors.toList()), shares, report());
  }

  private double errorWith(int candidate) {
    List<Integer> team = new ArrayList<>(picked);
    team.add(candidate);
    double error = 0;
    for (int row = 0; row < rows.size(); row++) {
      error += rows.get(row).weight() * Losses.squaredError(average(team, row), rows.get(row));
    }
    return error;
  }

  private double[] average(List<Integer> team, int row) {
    double[] average = new double[distributions[row][0].length];
    for (int member : team) {
      for (int label = 0; label < average.length; label++) {
        average[label] += distributions[row][member][label] / team.size();
      }
    }
    return average;
  }

  private String report() {
    StringBuilder text = new StringBuilder(Losses.TITLE);
    text.append(Losses.heading(rows)).append("  Share  Member\n");
    String share = String.format(Locale.ROOT, "%7.2f", 1.0 / picked.size());
    for (int member = 0; member < pool.size(); member++) {
      text.append(losses(List.of(member))).append(picked.contains(member) ? share : " ".repeat(7));
      text.append("  ").append(pool.get(member)).append('\n');
    }
    return text + "" + losses(picked) + "         the blend (optimistic: picked on these rows)\n";
  }

  private Losses losses(List<Integer> team) {
    Losses losses = new Losses(rows);
    IntStream.range(0, rows.size()).forEach(row -> losses.add(average(team, row)));
    return losses;
  }
}
