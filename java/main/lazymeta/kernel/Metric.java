package lazymeta.kernel;

import java.io.Serializable;
import java.util.Objects;
import java.util.function.Predicate;
import weka.core.Attribute;
import weka.core.Instances;

/** How distances are measured. */
public final class Metric implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Distance distance;
  private final boolean normalize;
  private final Space space;

  /** With {@code normalize}, numeric attributes are scaled to their ranges. */
  public Metric(Distance distance, boolean normalize) {
    this(distance, normalize, Space.PLAIN);
  }

  private Metric(Distance distance, boolean normalize, Space space) {
    this.distance = distance;
    this.normalize = normalize;
    this.space = space;
  }

  /** Euclidean distance in a space. The plain one is scaled. */
  public static Metric in(Space space) {
    return new Metric(Distance.EUCLIDEAN, true, space);
  }

  /** Where it measures. */
  public Space space() {
    return space;
  }

  /** Turns a {@link Neighbours#sum} into a distance. */
  public double distanceOf(double sum) {
    return distance == Distance.EUCLIDEAN ? Math.sqrt(sum) : sum;
  }

  /** The kernel's settings for the paper's rules, over every attribute but the class. */
  public Settings paper(Instances header, int threads) {
    return settings(header, attribute -> true).with("threads", threads);
  }

  /** The settings that imitate WEKA's own distance functions, over the active attributes. */
  public Settings weka(Instances header, Predicate<Attribute> active, IndexKind index) {
    return settings(header, active).with("rules", "weka").with("index", Words.of(index));
  }

  private Settings settings(Instances header, Predicate<Attribute> active) {
    return new Settings(header, active)
        .with("distance", Words.of(distance))
        .with("normalize", normalize);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Metric
        && distance == ((Metric) other).distance
        && space == ((Metric) other).space
        && normalize == ((Metric) other).normalize;
  }

  @Override
  public int hashCode() {
    return Objects.hash(distance, normalize, space);
  }

  @Override
  public String toString() {
    return Words.of(distance) + (normalize ? ", scaled to the training ranges" : ", unscaled");
  }
}
