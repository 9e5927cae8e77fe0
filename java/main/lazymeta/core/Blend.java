package lazymeta.core;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import weka.core.Instance;

/**
 * LazyBlend's model in the core. Any number of threads may query it.
 *
 * <p>The <em>guest</em> is an optional member whose answers Java computes. The core validates and
 * weights it like any other. A parameter {@code guest} holds those answers, and is null without it.
 */
public final class Blend {
  /** Estimates of the most memory that the members take for each row, and for each value. */
  private static final int BYTES_PER_ROW = 1200;

  private static final int BYTES_PER_VALUE = 12;

  private final Dataset dataset;

  private Blend(Dataset dataset, LongConsumer make) {
    this.dataset = dataset;
    // An estimate, because the true size is known only after the memory has been taken.
    long width = dataset.header().numAttributes() + 8L;
    NativeMemory.requireRoom(dataset.size() * Math.min(BYTES_PER_ROW, BYTES_PER_VALUE * width));
    dataset.run(Dataset.QUERY, make);
    dataset.memory().grow(dataset.call(Dataset.QUERY, Native::blendBytes));
  }

  /** The rows that a guest must answer before the fit. */
  public static Columns.HeldOut heldOut(Dataset dataset, int seed) {
    Columns.HeldOut out = new Columns.HeldOut();
    dataset.run(Dataset.QUERY, handle -> Native.heldOutOfBlend(handle, options(1, seed), out));
    return out;
  }

  /** Fits a blend of at most {@code members}, which takes over the dataset. */
  public static Blend fit(Dataset dataset, int members, int seed, double[][] guest) {
    return new Blend(
        dataset, handle -> Native.fitBlend(handle, options(members, seed), Batch.joined(guest)));
  }

  /** Joins a saved {@link #state} with its rows, of which it was fitted to the first. */
  public static Blend restore(Dataset dataset, byte[] state, int members, int seed, int rows) {
    return new Blend(
        dataset, handle -> Native.restoreBlend(handle, state, options(members, seed), rows));
  }

  private static String options(int members, int seed) {
    return "{\"members\":" + members + ",\"seed\":" + seed + "}";
  }

  /** Whether a fit to so many rows should be done again, now that there are more. */
  public static boolean hasOutgrown(int rows, int fitted) {
    if (rows == fitted) {
      return false;
    }
    NativeLibrary.load();
    return Native.hasOutgrown(rows, fitted);
  }

  /** Its rows. Those that are added serve as neighbours at once. */
  public Dataset dataset() {
    return dataset;
  }

  /** Whether the rows have changed so much that the next query should wait for a new fit. */
  public boolean isOutgrown() {
    return dataset.call(Dataset.QUERY, Native::isOutgrown);
  }

  /** All that was learned, as versioned bytes. */
  public byte[] state() {
    return dataset.call(Dataset.QUERY, Native::blendState);
  }

  /** The candidates and their validation scores. */
  public BlendPlan plan(String guestName) {
    Columns.Scores out = new Columns.Scores();
    int rows = dataset.call(Dataset.QUERY, handle -> Native.blendPlan(handle, out));
    return new BlendPlan(out, rows, dataset.header().classAttribute().isNominal(), guestName);
  }

  /** Answers some queries. {@code name} names one of them in a message. */
  public Columns.Predictions predict(
      QueryRows queries, double[][] guest, IntFunction<String> name) {
    Batch batch = dataset.batch(queries.rows());
    Columns.Predictions out = new Columns.Predictions();
    dataset.run(
        name, own -> Native.predict(own, batch, queries.places(), Batch.joined(guest), out));
    return out;
  }

  /** The same with intervals or sets of labels, and with the {@code cases} that count most. */
  public Columns.Outlines outline(
      QueryRows queries, double[][] guest, double confidence, int cases) {
    Batch batch = dataset.batch(queries.rows());
    double[] joined = Batch.joined(guest);
    Columns.Outlines out = new Columns.Outlines();
    dataset.run(
        Dataset.QUERY,
        own -> Native.outline(own, batch, queries.places(), joined, confidence, cases, out));
    return out;
  }

  /**
   * The answers that validation gave, for rows {@code like} these. It fills in whose they are. They
   * have no cases.
   */
  public Columns.Outlines validated(List<Instance> like, double confidence, Columns.HeldOut rows) {
    Columns.Outlines out = new Columns.Outlines();
    dataset.run(
        Dataset.QUERY, own -> Native.validated(own, dataset.batch(like), confidence, rows, out));
    return out;
  }

  /** What each member says of one query. */
  public Columns.Parts parts(QueryRows query, double[][] guest) {
    Batch batch = dataset.batch(query.rows());
    Columns.Parts out = new Columns.Parts();
    dataset.run(
        Dataset.QUERY, own -> Native.parts(own, batch, query.places(), Batch.joined(guest), out));
    return out;
  }

  /** {@link Dataset#plane} in the largest member's space. Empty if the guest is the only member. */
  public double[] plane(List<Instance> rows, int basis) {
    return dataset.call(Dataset.QUERY, own -> Native.blendPlane(own, dataset.batch(rows), basis));
  }

  /** Its explainer. There must be no guest. */
  public Explainer explainer() {
    return new Explainer(dataset.sibling(Native::explainerOfBlend));
  }

  /** How strongly the others contradict each training row's class. There must be no guest. */
  public double[] suspicion() {
    return dataset.call(Dataset.QUERY, own -> Native.suspicion(own, null));
  }

  /** The same for new rows; NaN where one has no class. */
  public double[] suspicion(List<Instance> rows) {
    return dataset.call(Dataset.QUERY, own -> Native.suspicion(own, dataset.batch(rows)));
  }

  /** The training rows that are contradicted most: at most this percentage of each label's. */
  public int[] suspects(double[] suspicion, double percent) {
    return dataset.call(Dataset.QUERY, own -> Native.suspects(own, suspicion, percent));
  }
}
