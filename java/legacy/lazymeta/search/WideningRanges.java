package lazymeta.search;

import java.io.Serializable;
import java.util.BitSet;

/** In format 1: the attribute ranges of NativeNNSearch. */
public final class WideningRanges implements Serializable {
  private static final long serialVersionUID = 1L;

  public double[] min;
  public double[] max;
  public BitSet withoutZero;
}
