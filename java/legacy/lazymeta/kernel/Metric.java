package lazymeta.kernel;

import java.io.Serializable;

/** In format 1: how distances are measured. */
public final class Metric implements Serializable {
  private static final long serialVersionUID = 1L;

  public Distance distance;
  public boolean normalize;
  public Space space;
}
