package lazymeta.engine;

import java.io.Serializable;
import lazymeta.kernel.Metric;
import lazymeta.kernel.Neighbourhood;

/** In format 1: one way to choose a local set. */
public final class Member implements Serializable {
  private static final long serialVersionUID = 1L;

  public Metric metric;
  public Neighbourhood neighbourhood;
  public double smoothing;
}
