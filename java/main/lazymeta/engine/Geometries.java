package lazymeta.engine;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;
import lazymeta.kernel.Geometry;
import lazymeta.kernel.Metric;
import lazymeta.kernel.Space;
import weka.core.Instance;
import weka.core.Instances;

/** The training rows in the kernel, under each metric that has been asked for. */
public final class Geometries implements AutoCloseable {
  private final TrainingSet training;
  private final IntSupplier threads;
  private final Map<Metric, Geometry> loaded = new ConcurrentHashMap<>();

  /** For validation: the source of the plain geometries, and the rows to keep out of any fit. */
  private final Geometries parent;

  private final BitSet heldOut;

  Geometries(TrainingSet training, IntSupplier threads) {
    this(training, threads, null, new BitSet());
  }

  private Geometries(TrainingSet training, IntSupplier threads, Geometries parent, BitSet heldOut) {
    this.training = training;
    this.threads = threads;
    this.parent = parent;
    this.heldOut = heldOut;
  }

  /** The same rows, in spaces that have learned nothing from these of them. */
  public Geometries fittedWithout(BitSet rows) {
    return new Geometries(training, threads, this, rows);
  }

  /** The geometry for a metric. The rows cross the bridge once, for the plain one. */
  public Geometry of(Metric metric) throws InterruptedException {
    if (parent != null && metric.space() == Space.PLAIN) {
      return parent.of(metric);
    }
    Geometry geometry = loaded.get(metric);
    return geometry != null ? geometry : load(metric);
  }

  private synchronized Geometry load(Metric metric) throws InterruptedException {
    Instances rows = training.rows();
    Workers.checkStop();
    if (loaded.containsKey(metric)) {
      return loaded.get(metric);
    }
    if (metric.space() == Space.PLAIN) {
      loaded.put(
          metric, Geometry.of(rows, metric.paper(rows, threads.getAsInt()), training::nameOf));
    } else {
      double[] weights = rows.stream().mapToDouble(Instance::weight).toArray();
      heldOut.stream().forEach(row -> weights[row] = 0);
      loaded.put(metric, of(Metric.in(Space.PLAIN)).learn(metric.space(), weights));
    }
    return loaded.get(metric);
  }

  /** Adds a row here and to the training set, unless the kernel refuses it. */
  synchronized void add(Instance row, Metric metric) throws InterruptedException {
    Geometry geometry = of(metric);
    // While the kernel is ahead of the rows, Thread.stop() must not leave it in use.
    loaded.clear();
    try {
      geometry.add(List.of(row), number -> training.nextName());
    } catch (IllegalArgumentException refused) {
      loaded.put(metric, geometry);
      throw refused;
    }
    training.offer(row);
    // Without a row, it could not be known whether the data is sparse.
    if (training.rows().size() > 1) {
      loaded.put(metric, geometry);
    }
  }

  /** Frees what was loaded here, without waiting for the collector. */
  @Override
  public void close() {
    loaded.values().forEach(Geometry::free);
  }
}
