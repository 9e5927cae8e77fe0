package weka.core.neighboursearch;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import lazymeta.core.Dataset;
import lazymeta.core.EnumNames;
import lazymeta.core.Neighbours;
import lazymeta.format.RecordInput;
import lazymeta.format.RecordOutput;
import lazymeta.format.SaveFormat;
import lazymeta.kernel.IndexKind;
import lazymeta.legacy.Migration;
import lazymeta.options.Options;
import lazymeta.search.RowMirror;
import weka.core.DistanceFunction;
import weka.core.EuclideanDistance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.ManhattanDistance;
import weka.core.NormalizableDistance;
import weka.core.Option;
import weka.core.Utils;

/**
 * A faster {@link LinearNNSearch} for IBk and LWL. It gives the same neighbours and distances, with
 * ties in row order.
 */
public class NativeNNSearch extends NearestNeighbourSearch {
  private static final long serialVersionUID = 1L;

  private IndexKind index = IndexKind.AUTO;
  private boolean skipIdentical;
  private transient volatile RowMirror mirror;

  /** Whether a caller holds the distance function too. */
  private transient volatile boolean shared;

  /** IBk asks for the distances in a second call, and another thread may search in between. */
  private transient ThreadLocal<double[]> distances = new ThreadLocal<>();

  /** A search without rows. */
  public NativeNNSearch() {}

  /** A search over these rows, by WEKA's default distance. */
  public NativeNNSearch(Instances rows) throws InterruptedException {
    load(rows);
  }

  @Override
  public String globalInfo() {
    return "Exact nearest-neighbour search in native code, by vectorised scan, kd-tree or ball"
        + " tree. It finds the neighbours and distances that LinearNNSearch finds.";
  }

  @Override
  public void setInstances(Instances rows) throws InterruptedException {
    load(rows);
  }

  private synchronized void load(Instances rows) throws InterruptedException {
    RowMirror loaded = rows == null ? null : new RowMirror(rows, function(), index);
    discardMirror();
    m_Instances = rows;
    m_DistanceFunction.setInstances(rows);
    mirror = loaded;
  }

  private void discardMirror() {
    RowMirror old = mirror;
    mirror = null;
    if (old != null) {
      old.free();
    }
  }

  private NormalizableDistance function() {
    return (NormalizableDistance) m_DistanceFunction;
  }

  private RowMirror mirror() throws InterruptedException {
    if (m_Instances == null) {
      throw new IllegalStateException("NativeNNSearch has no rows yet. Call setInstances first.");
    }
    RowMirror current = mirror;
    if (current == null || (shared && !current.follows(function()))) {
      load(m_Instances);
      return mirror;
    }
    return current;
  }

  @Override
  public void update(Instance row) throws InterruptedException {
    mirror().update(row);
    shareRanges();
  }

  @Override
  public void addInstanceInfo(Instance query) {
    try {
      if (m_Instances != null && mirror().widen(query)) {
        shareRanges();
      }
    } catch (InterruptedException stopped) {
      // The search that follows throws it again.
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public Instance nearestNeighbour(Instance target) throws InterruptedException {
    Instances nearest = kNearestNeighbours(target, 1);
    if (nearest.isEmpty()) {
      throw new IllegalStateException("There is no other row to be a neighbour.");
    }
    return nearest.get(0);
  }

  @Override
  public Instances kNearestNeighbours(Instance target, int k) throws InterruptedException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedException("Stopped.");
    }
    Dataset dataset = mirror().datasetFor(target);
    // In leave-one-out the target is one of our rows, and is then dropped from the answer.
    boolean ours = k > 0 && k < Integer.MAX_VALUE && target.dataset() == m_Instances;
    int asked = ours ? k + 1 : k;
    Instances found = collect(dataset.nearest(target, asked, skipIdentical), target, k, false);
    if (skipIdentical && found.size() < k) {
      return collect(dataset.nearest(target, Integer.MAX_VALUE, false), target, k, true);
    }
    return found;
  }

  /**
   * Turns the core's answer into rows and distances. With fewer than k other rows, LinearNNSearch
   * returns the last row even if it is identical to the query, and {@code onlyLastIdentical}
   * imitates that.
   */
  private Instances collect(Neighbours nearest, Instance target, int k, boolean onlyLastIdentical) {
    Instances found = new Instances(m_Instances, nearest.size());
    double[] sums = new double[nearest.size()];
    for (int rank = 0; rank < nearest.size(); rank++) {
      double sum = nearest.sum(rank);
      if (found.size() >= k && sum > sums[k - 1]) {
        break;
      }
      Instance row = m_Instances.get(nearest.row(rank));
      if (row != target && !(onlyLastIdentical && sum == 0 && row != m_Instances.lastInstance())) {
        sums[found.size()] = sum;
        found.add(row);
      }
    }
    double[] kept = found.size() == sums.length ? sums : Arrays.copyOf(sums, found.size());
    m_DistanceFunction.postProcessDistances(kept);
    distances.set(kept);
    return found;
  }

  /** The distances of this thread's last search. */
  @Override
  public double[] getDistances() {
    double[] last = distances.get();
    if (last == null) {
      throw new IllegalStateException("There are no distances yet. Call kNearestNeighbours first.");
    }
    return last;
  }

  /** From now on, the function's ranges are kept up to date. */
  @Override
  public DistanceFunction getDistanceFunction() {
    shared = true;
    shareRanges();
    return m_DistanceFunction;
  }

  /** Updating WEKA's ranges is slow, so it is done only if a caller holds the distance function. */
  private void shareRanges() {
    RowMirror current = mirror;
    if (shared && current != null && current.follows(function())) {
      try {
        current.shareRanges(function());
      } catch (Exception e) {
        throw new IllegalStateException("The distance function has no ranges.", e);
      }
    }
  }

  @Override
  public void setDistanceFunction(DistanceFunction function) {
    Class<?> type = Options.present("A", function).getClass();
    if (type != EuclideanDistance.class && type != ManhattanDistance.class) {
      throw new IllegalArgumentException(
          "NativeNNSearch takes EuclideanDistance or ManhattanDistance, not "
              + type.getName()
              + ". Use LinearNNSearch for that.");
    }
    m_DistanceFunction = function;
    shared = true;
    discardMirror();
  }

  @Override
  public String measurePerformanceTipText() {
    return "Not available: the native search does not count the points that it visits.";
  }

  @Override
  public void setMeasurePerformance(boolean measure) {
    if (measure) {
      throw new IllegalArgumentException(
          "NativeNNSearch does not count the points that it visits. Drop -P.");
    }
  }

  public String indexTipText() {
    return "How neighbours are found. All give the same rows, and 'auto' picks the quickest.";
  }

  public IndexKind getIndex() {
    return index;
  }

  /** Takes effect with the next {@link #setInstances}. */
  public void setIndex(IndexKind index) {
    this.index = Options.present("index", index);
  }

  public String skipIdenticalTipText() {
    return "Skips rows at distance 0.";
  }

  public boolean getSkipIdentical() {
    return skipIdentical;
  }

  public void setSkipIdentical(boolean skipIdentical) {
    this.skipIdentical = skipIdentical;
  }

  @Override
  public Enumeration<Option> listOptions() {
    List<Option> options = new ArrayList<>();
    options.add(
        Options.describe(
            "index", EnumNames.choices(IndexKind.class), indexTipText() + " (default auto)"));
    options.add(Options.describe("S", "", skipIdenticalTipText()));
    options.addAll(Collections.list(super.listOptions()));
    options.removeIf(option -> "P".equals(option.name()));
    return Collections.enumeration(options);
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    setIndex(Options.choice("index", options, IndexKind.AUTO));
    setSkipIdentical(Utils.getFlag('S', options));
    super.setOptions(options);
    shared = false;
    Utils.checkForRemainingOptions(options);
  }

  @Override
  public String[] getOptions() {
    List<String> options = new ArrayList<>(List.of("-index", EnumNames.of(index)));
    if (skipIdentical) {
      options.add("-S");
    }
    Collections.addAll(options, super.getOptions());
    return options.toArray(new String[0]);
  }

  @Override
  public String getRevision() {
    return String.valueOf(Options.class.getPackage().getImplementationVersion());
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    SaveFormat.write(out);
    RecordOutput record = new RecordOutput(out);
    RowMirror current = mirror;
    boolean kept = current != null && current.follows(function());
    record.writeBoolean(kept);
    if (kept) {
      current.write(record);
    }
    record.seal();
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    distances = new ThreadLocal<>();
    if (SaveFormat.read(in) == 1) {
      mirror = Migration.mirror(in.readObject(), m_Instances, function(), index);
      return;
    }
    RecordInput record = new RecordInput(in);
    mirror = record.readBoolean() ? RowMirror.read(record, m_Instances, function(), index) : null;
    record.verify();
  }
}
