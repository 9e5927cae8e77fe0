package lazymeta.core;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The core's summary of the training rows. It rates how unusual a query is, and picks the values
 * that may be reasons. Any number of threads may ask it.
 */
public final class Profile {
  /**
   * The profile's findings for one query. Attributes are given by their index in the training rows.
   */
  public static final class Verdict {
    private final double unusualness;
    private final int[] blamed;
    private final double[] contrasts;

    private Verdict(DoubleBuffer reply) {
      unusualness = reply.get();
      blamed = new int[(int) reply.get()];
      contrasts = new double[2 * (int) reply.get()];
      Arrays.setAll(blamed, index -> (int) reply.get());
      reply.get(contrasts);
    }

    /** How unusual the query is, from 0 to 100. */
    public double unusualness() {
      return unusualness;
    }

    /** The attributes that make the query unusual. */
    public int[] blamed() {
      return blamed;
    }

    /**
     * The number of contrasts. A contrast is an attribute that may decide the answer, with an
     * ordinary value to try in its place.
     */
    public int contrasts() {
      return contrasts.length / 2;
    }

    /** The attribute of one contrast. */
    public int attribute(int contrast) {
      return (int) contrasts[2 * contrast];
    }

    /** An ordinary value to compare the query's with. */
    public double value(int contrast) {
      return contrasts[2 * contrast + 1];
    }
  }

  /** An empty dataset, which only owns the native handle. */
  private final Dataset holder;

  /** Fits the profile. The dataset may be freed afterwards. */
  public Profile(Dataset dataset, int seed) {
    holder = dataset.sibling(handle -> Native.profile(handle, seed));
  }

  /**
   * A verdict for each query, with at most {@code contrasts} contrasts. An unseen label is coded as
   * the attribute's number of labels.
   */
  public List<Verdict> judge(QueryRows queries, int contrasts) {
    Batch batch = holder.batch(queries.rows());
    DoubleBuffer reply =
        DoubleBuffer.wrap(
            holder.call(
                Dataset.QUERY,
                handle ->
                    Native.judge(handle, batch.values, batch.layout, queries.places(), contrasts)));
    List<Verdict> verdicts = new ArrayList<>();
    while (reply.hasRemaining()) {
      verdicts.add(new Verdict(reply));
    }
    return verdicts;
  }
}
