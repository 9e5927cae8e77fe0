package lazymeta.search;

import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;
import lazymeta.engine.Schema;
import lazymeta.kernel.Distance;
import lazymeta.kernel.Geometry;
import lazymeta.kernel.IndexKind;
import lazymeta.kernel.Metric;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.ManhattanDistance;
import weka.core.NormalizableDistance;
import weka.core.Range;

/**
 * Keeps the kernel in step with rows that belong to a classifier. IBk appends a row and then
 * reports it, LWL reports it and then appends it, and a shrunk window drops rows without a word.
 */
public final class MirroredRows implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final IntFunction<String> NEW_ROW = number -> "The new row";

  private final Instances rows;
  private final Schema schema;
  private final Metric metric;
  private final IndexKind index;
  private final String attributes;
  private final boolean inverted;
  private final boolean normalize;
  private final WideningRanges ranges;

  /** WEKA takes the first ranges from the rows as they are at the first use, not before. */
  private boolean used;

  private int ranged;

  private transient Geometry geometry;
  private transient int mirrored;
  private transient Instance lastMirrored;

  /** Hands the rows to the kernel, which refuses any that it cannot measure. */
  public MirroredRows(Instances rows, NormalizableDistance function, IndexKind index)
      throws InterruptedException {
    this.rows = rows;
    this.index = index;
    schema = new Schema(rows);
    attributes = function.getAttributeIndices();
    inverted = function.getInvertSelection();
    normalize = !function.getDontNormalize();
    boolean manhattan = function instanceof ManhattanDistance;
    metric = new Metric(manhattan ? Distance.MANHATTAN : Distance.EUCLIDEAN, normalize);
    ranges = new WideningRanges(rows.numAttributes());
    catchUp();
  }

  /** Whether the distance function still has the options that it had. */
  public boolean follows(NormalizableDistance function) {
    return normalize != function.getDontNormalize()
        && inverted == function.getInvertSelection()
        && attributes.equals(function.getAttributeIndices());
  }

  /** The kernel with all rows so far, for a query that fits them. */
  public synchronized Geometry geometryFor(Instance query) throws InterruptedException {
    schema.check(query);
    catchUp();
    used = true;
    return geometry;
  }

  /** Widens the ranges by a query. */
  public synchronized void widen(Instance query) throws InterruptedException {
    ranges.include(query, geometryFor(query), Geometry.QUERY);
  }

  /** Widens the ranges by a new training row. If it is refused, IBk's copy of it goes too. */
  public synchronized void update(Instance row) throws InterruptedException {
    int before = geometry == null ? rows.size() : mirrored;
    try {
      schema.check(row);
      if (geometry != null && !rows.isEmpty()) {
        ranges.include(row, geometry, NEW_ROW);
      }
      ranges.include(row, geometryFor(row), NEW_ROW);
    } catch (IllegalArgumentException refused) {
      if (rows.size() > before && rows.lastInstance().toString().equals(row.toString())) {
        rows.delete(rows.size() - 1);
      }
      throw refused;
    }
  }

  /** Frees the kernel's copy now. */
  public synchronized void free() {
    if (geometry != null) {
      geometry.free();
      geometry = null;
    }
  }

  private void catchUp() throws InterruptedException {
    int size = rows.size();
    boolean intact =
        geometry != null
            && (mirrored == 0
                ? size == 0
                : size >= mirrored && rows.get(mirrored - 1) == lastMirrored);
    if (intact && size == mirrored) {
      return;
    }
    // Until it is in step again, a stopped thread must leave no kernel behind.
    Geometry next = geometry;
    geometry = null;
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
    geometry = next;
  }

  private Geometry load() throws InterruptedException {
    Range active = new Range(attributes);
    active.setInvert(inverted);
    active.setUpper(rows.numAttributes() - 1);
    // WEKA's distances ignore dates.
    return Geometry.of(
        rows,
        metric.weka(
            rows, attribute -> active.isInRange(attribute.index()) && !attribute.isDate(), index),
        MirroredRows::nameOf);
  }

  private static String nameOf(int row) {
    return "Training row " + (row + 1);
  }
}
