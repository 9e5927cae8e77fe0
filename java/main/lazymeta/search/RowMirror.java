package lazymeta.search;

import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import lazymeta.core.Dataset;
import lazymeta.core.Metric;
import lazymeta.data.Schema;
import lazymeta.format.RecordInput;
import lazymeta.format.RecordOutput;
import lazymeta.kernel.Distance;
import lazymeta.kernel.IndexKind;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.ManhattanDistance;
import weka.core.NormalizableDistance;
import weka.core.Range;

/**
 * Keeps the core's copy in step with a classifier's rows. IBk appends a row and then reports it,
 * and LWL does it the other way round. When IBk's window shrinks, rows are dropped without any
 * report.
 */
public final class RowMirror {
  private static final IntFunction<String> NEW_ROW = number -> "The new row";

  private final Instances rows;
  private final Schema schema;
  private final Metric metric;
  private final IndexKind index;
  private final String attributes;
  private final boolean inverted;
  private final boolean normalize;
  private final SeenRanges ranges;

  /**
   * Whether the search has been used. WEKA takes its first ranges from the rows at that moment, not
   * earlier.
   */
  private boolean used;

  private int ranged;

  private Dataset dataset;
  private int mirrored;
  private Instance lastMirrored;

  /** Hands the rows to the core, which refuses any that it cannot measure. */
  public RowMirror(Instances rows, NormalizableDistance function, IndexKind index)
      throws InterruptedException {
    this(rows, function, index, new SeenRanges(rows.numAttributes()), false, 0);
    catchUp();
  }

  /** Restores a saved state. The rows are copied into the core when they are first needed. */
  public RowMirror(
      Instances rows,
      NormalizableDistance function,
      IndexKind index,
      SeenRanges ranges,
      boolean used,
      int ranged) {
    this.ranges = ranges;
    this.used = used;
    this.ranged = ranged;
    this.rows = rows;
    this.index = index;
    schema = new Schema(rows);
    attributes = function.getAttributeIndices();
    inverted = function.getInvertSelection();
    normalize = !function.getDontNormalize();
    boolean manhattan = function instanceof ManhattanDistance;
    metric = new Metric(manhattan ? Distance.MANHATTAN : Distance.EUCLIDEAN, normalize);
  }

  /** Reads what {@link #write} wrote. */
  public static RowMirror read(
      RecordInput in, Instances rows, NormalizableDistance function, IndexKind index)
      throws IOException {
    return new RowMirror(
        rows,
        function,
        index,
        SeenRanges.read(in, rows.numAttributes()),
        in.readBoolean(),
        in.readInt());
  }

  /** Writes the state that cannot be derived from the rows and the distance function. */
  public synchronized void write(RecordOutput out) throws IOException {
    ranges.write(out);
    out.writeBoolean(used);
    out.writeInt(ranged);
  }

  /** Whether the distance function's options are unchanged. */
  public boolean follows(NormalizableDistance function) {
    return normalize != function.getDontNormalize()
        && inverted == function.getInvertSelection()
        && attributes.equals(function.getAttributeIndices());
  }

  /** Checks a query, and returns the core's dataset, brought up to date. */
  public synchronized Dataset datasetFor(Instance query) throws InterruptedException {
    schema.check(query);
    catchUp();
    used = true;
    return dataset;
  }

  /** Widens the ranges by a query, and tells whether that changed them. */
  public synchronized boolean widen(Instance query) throws InterruptedException {
    return ranges.include(query, datasetFor(query), Dataset.QUERY);
  }

  /**
   * Widens the ranges by a new training row. If the row is refused, it is also removed from IBk's
   * rows.
   */
  public synchronized void update(Instance row) throws InterruptedException {
    int before = dataset == null ? rows.size() : mirrored;
    try {
      schema.check(row);
      if (dataset != null && !rows.isEmpty()) {
        ranges.include(row, dataset, NEW_ROW);
      }
      ranges.include(row, datasetFor(row), NEW_ROW);
    } catch (IllegalArgumentException refused) {
      if (rows.size() > before && rows.lastInstance().toString().equals(row.toString())) {
        rows.delete(rows.size() - 1);
      }
      throw refused;
    }
  }

  /** Gives a distance function the ranges that searches use. */
  public synchronized void shareRanges(NormalizableDistance function) throws Exception {
    ranges.copyTo(function.getRanges());
  }

  /** Frees the core's copy now. */
  public synchronized void free() {
    if (dataset != null) {
      dataset.free();
      dataset = null;
    }
  }

  private void catchUp() throws InterruptedException {
    int size = rows.size();
    boolean intact =
        dataset != null
            && (mirrored == 0
                ? size == 0
                : size >= mirrored && rows.get(mirrored - 1) == lastMirrored);
    if (intact && size == mirrored) {
      return;
    }
    // If the thread is stopped before the core has all rows, the half-filled dataset must not be
    // used.
    Dataset next = dataset;
    dataset = null;
    if (intact) {
      List<Instance> added = rows.subList(mirrored, size);
      next.add(added, number -> nameOf(mirrored + number));
    } else {
      next = load();
    }
    if (!used || !intact) {
      for (; !used && ranged < size; ranged++) {
        ranges.include(rows.get(ranged), ranged == 0);
      }
      ranges.copyTo(next);
    }
    mirrored = size;
    lastMirrored = size == 0 ? null : rows.lastInstance();
    dataset = next;
  }

  private Dataset load() throws InterruptedException {
    Range active = new Range(attributes);
    active.setInvert(inverted);
    active.setUpper(rows.numAttributes() - 1);
    // WEKA's distances ignore dates, strings and bags.
    return Dataset.of(
        rows,
        metric.weka(
            rows,
            attribute ->
                active.isInRange(attribute.index())
                    && (attribute.isNominal() || attribute.type() == Attribute.NUMERIC),
            index),
        RowMirror::nameOf);
  }

  private static String nameOf(int row) {
    return "Training row " + (row + 1);
  }
}
