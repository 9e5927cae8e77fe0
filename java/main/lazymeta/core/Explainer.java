package lazymeta.core;

import java.util.List;
import weka.core.Instance;

/**
 * The core's means to explain one model's answers: how unusual a query is, and what each of its
 * values contributes. Any number of threads may ask it.
 */
public final class Explainer {
  /** Made-up rows that the model must answer, each a training row with values from a second. */
  public abstract static class Probes {
    protected int[] firstRows;
    protected int[] secondRows;

    /** The attributes that each takes from its second row. */
    protected int[][] swapped;

    /** Starts without rows. The core fills them in. */
    protected Probes() {}

    /** The model's distribution for each. */
    protected abstract double[][] distributions() throws Exception;

    /** Called over JNI. */
    double[] answer() throws Exception {
      return Batch.joined(distributions());
    }
  }

  /** It has no rows. It owns the native handle, and knows how queries are laid out. */
  private final Dataset holder;

  Explainer(Dataset holder) {
    this.holder = holder;
  }

  /** Explains the model that answers the probes. The dataset may be freed afterwards. */
  public static Explainer of(Dataset dataset, int seed, Probes probes) throws Exception {
    return new Explainer(dataset.sibling(handle -> Native.explainer(handle, seed, probes)));
  }

  /** An unseen label is coded as the attribute's number of labels. */
  public Columns.Unusualness unusualness(QueryRows queries) {
    Batch batch = holder.batch(queries.rows());
    Columns.Unusualness out = new Columns.Unusualness();
    holder.run(
        Dataset.QUERY, own -> Native.unusualness(own, width(), batch, queries.places(), out));
    return out;
  }

  /** The effects on each row's number, on this label, or for a negative one on its likeliest. */
  public Columns.Effects effects(List<Instance> rows, double[][] answers, int label) {
    Batch batch = holder.batch(rows);
    Columns.Effects out = new Columns.Effects();
    holder.run(
        Dataset.QUERY,
        own -> Native.effects(own, width(), batch, Batch.joined(answers), label, out));
    return out;
  }

  /** The mean size of those effects on the training rows. */
  public Columns.Importance importance(int label) {
    Columns.Importance out = new Columns.Importance();
    holder.run(Dataset.QUERY, own -> Native.importance(own, label, out));
    return out;
  }

  /** The attributes in which some rows differ from some training rows, the most first. */
  public List<Drift> drift(List<Instance> training, List<Instance> rows) {
    return Drift.parse(
        holder.call(
            Dataset.QUERY,
            own -> Native.drift(own, width(), holder.batch(training), holder.batch(rows))));
  }

  private int width() {
    return holder.header().numAttributes();
  }
}
