package lazymeta.engine;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The part of an assessment that the model itself supplies: its answer, its interval or label set,
 * and the cases that count most.
 */
public final class Outline {
  /** The most cases in an outline. */
  public static final int CASES = 5;

  private final double[] distribution;
  private final List<Explanation.Neighbour> cases;
  private final double[] interval;
  private final int[] labelSet;

  /** For a model that cannot tell how sure it is. */
  public Outline(double[] distribution, List<Explanation.Neighbour> cases) {
    this(distribution, cases, null, null);
  }

  /** Of {@code interval} and {@code labelSet}, the one that does not suit the class is null. */
  public Outline(
      double[] distribution, List<Explanation.Neighbour> cases, double[] interval, int[] labelSet) {
    this.distribution = distribution;
    this.cases = List.copyOf(cases);
    this.interval = interval;
    this.labelSet = labelSet;
  }

  /** Each label's probability, or the number. */
  public double[] distribution() {
    return distribution;
  }

  /** The two ends of a number's interval. */
  public Optional<double[]> interval() {
    return Optional.ofNullable(interval);
  }

  /** The indices of the possible labels, the likeliest first. */
  public Optional<int[]> labelSet() {
    return Optional.ofNullable(labelSet);
  }

  /** Whether its interval or set of labels holds a class value. Empty if it has neither. */
  public Optional<Boolean> covers(double classValue) {
    return interval()
        .map(ends -> ends[0] <= classValue && classValue <= ends[1])
        .or(() -> labelSet().map(all -> Arrays.stream(all).anyMatch(label -> label == classValue)));
  }

  /** Those with the most weight first. */
  public List<Explanation.Neighbour> cases() {
    return cases;
  }
}
