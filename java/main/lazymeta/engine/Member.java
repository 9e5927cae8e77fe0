package lazymeta.engine;

import java.io.Serializable;
import lazymeta.kernel.Metric;
import lazymeta.kernel.Neighbourhood;
import lazymeta.kernel.Space;
import lazymeta.kernel.Words;

/** One way to choose a query's local set: a distance, and a neighbourhood under it. */
public final class Member implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Metric metric;
  private final Neighbourhood neighbourhood;

  /** The share of a local prediction that comes from the neighbours' own classes. */
  private final double smoothing;

  /** A member that predicts what its local model predicts. */
  public Member(Metric metric, Neighbourhood neighbourhood) {
    this(metric, neighbourhood, 0);
  }

  /** A member whose local models are drawn toward their neighbours' classes by this share. */
  public Member(Metric metric, Neighbourhood neighbourhood, double smoothing) {
    this.metric = metric;
    this.neighbourhood = neighbourhood;
    this.smoothing = smoothing;
  }

  double smoothing() {
    return smoothing;
  }

  /** How it measures distances. */
  public Metric metric() {
    return metric;
  }

  /** Which rows it selects. */
  public Neighbourhood neighbourhood() {
    return neighbourhood;
  }

  @Override
  public String toString() {
    Space space = metric.space();
    return neighbourhood + (space == Space.PLAIN ? "" : ", " + Words.of(space) + " space");
  }
}
