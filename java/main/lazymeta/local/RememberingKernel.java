package lazymeta.local;

import java.io.Serializable;
import weka.classifiers.functions.supportVector.PolyKernel;
import weka.core.Instance;
import weka.core.Instances;

/**
 * SMO's default kernel, with a cache that suits small training sets. WEKA's cache either takes 16
 * MB for each pair of classes, or computes the whole kernel matrix in advance.
 */
final class RememberingKernel extends PolyKernel {
  private static final long serialVersionUID = 1L;

  /** Up to this many rows, the whole kernel matrix takes less memory than WEKA's cache. */
  private static final int MOST_ROWS = 2000;

  private static final int NO_CACHE = -1;

  /** The lower triangle of the kernel matrix, with 0 where a value is not known. */
  private transient double[] known;

  @Override
  protected void initVars(Instances data) {
    int rows = data.size();
    if (rows <= MOST_ROWS) {
      setCacheSize(NO_CACHE);
      known = new double[place(rows, 0)];
    }
    super.initVars(data);
  }

  private static int place(int later, int earlier) {
    return later * (later + 1) / 2 + earlier;
  }

  @Override
  public double eval(int first, int second, Instance row) throws Exception {
    if (known == null || first < 0) {
      return super.eval(first, second, row);
    }
    int place = place(Math.max(first, second), Math.min(first, second));
    if (known[place] == 0) {
      known[place] = super.eval(first, second, row);
    } else {
      m_cacheHits++;
    }
    return known[place];
  }

  @Override
  public void clean() {
    super.clean();
    known = null;
  }

  /**
   * SMO copies its kernel by serialisation, once for each pair of classes. A linear model keeps no
   * state in the kernel, so we substitute a new one, which is much cheaper.
   */
  private Object writeReplace() {
    return new Blank();
  }

  private static final class Blank implements Serializable {
    private static final long serialVersionUID = 1L;

    private Object readResolve() {
      return new RememberingKernel();
    }
  }
}
