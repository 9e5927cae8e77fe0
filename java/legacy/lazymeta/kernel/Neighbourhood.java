package lazymeta.kernel;

import java.io.Serializable;

/** In format 1: which rows a query selects. */
public final class Neighbourhood implements Serializable {
  private static final long serialVersionUID = 1L;

  public double radius;
  public int k;
  public Kernel kernel;
  public boolean weights;
  public int most;
}
