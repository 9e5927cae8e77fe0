package lazymeta.tuning;

import java.io.Serializable;
import lazymeta.kernel.Kernel;
import lazymeta.kernel.Metric;

/** In format 1: LazyMeta's options at build time. */
public final class PaperStrategy implements Serializable {
  private static final long serialVersionUID = 1L;

  public Metric metric;
  public double radius;
  public int k;
  public Kernel kernel;
  public boolean weights;
}
