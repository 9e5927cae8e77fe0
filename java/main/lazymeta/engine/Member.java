package lazymeta.engine;

import java.io.Serializable;
import lazymeta.kernel.Metric;
import lazymeta.kernel.Neighbourhood;

/** One way to choose a query's local set: a distance, and a neighbourhood under it. */
public final class Member implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Metric metric;
  private final Neighbourhood neighbourhood;

  /** Members that share a metric share its pass over the rows. */
  public Member(Metric metric, Neighbourhood neighbourhood) {
    this.metric = metric;
    this.neighbourhood = neighbourhood;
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
    return neighbourhood.toString();
  }
}
