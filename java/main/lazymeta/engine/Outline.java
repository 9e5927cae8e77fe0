package lazymeta.engine;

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
  private final double[] certainty;
  private final List<Explanation.Neighbour> cases;

  /** {@code certainty} is null where the model cannot tell. */
  public Outline(double[] distribution, double[] certainty, List<Explanation.Neighbour> cases) {
    this.distribution = distribution;
    this.certainty = certainty;
    this.cases = List.copyOf(cases);
  }

  /** Each label's probability, or the number. */
  public double[] distribution() {
    return distribution;
  }

  /** The two ends of an interval, or the numbers of the possible labels. */
  public Optional<double[]> certainty() {
    return Optional.ofNullable(certainty);
  }

  /** Those with the most weight first. */
  public List<Explanation.Neighbour> cases() {
    return cases;
  }
}
