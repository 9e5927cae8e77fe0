package lazymeta.kernel;

import java.lang.ref.Reference;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** Training rows inside the kernel. Any number of threads may query it. */
public final class Geometry {
  /** Names a query in a message. */
  public static final IntFunction<String> QUERY = number -> "The query";

  /** Rows cross the bridge in pieces of about this many values. */
  private static final int PIECE = 1 << 16;

  /** Narrower rows are quicker dense, however many zeros they hold. */
  private static final int NARROW = 32;

  /** The kernel's bytes for each value, index included. */
  private static final int DENSE_BYTES = 12;

  private static final int SPARSE_BYTES = 28;

  /** About the most values that a row of a large set has in a learned space. */
  private static final int LEARNED_WIDTH = 64;

  private final Instances header;
  private final boolean sparse;
  private final long handle;
  private final NativeMemory memory;

  private Geometry(Instances rows, boolean sparse, long handle) {
    header = new Instances(rows, 0);
    this.sparse = sparse;
    this.handle = handle;
    memory = new NativeMemory(this, handle);
  }

  private static Geometry withRoomFor(Instances rows, Settings settings) {
    NativeLibrary.load();
    int width = rows.numAttributes();
    boolean sparse =
        width > NARROW
            && 2 * rows.stream().filter(SparseInstance.class::isInstance).count() > rows.size();
    String json = settings.with("sparse", sparse).toJson();
    return new Geometry(
        rows, sparse, Native.create(json, rows.size(), Batch.storedValues(rows, width, sparse)));
  }

  /** Hands the rows to the kernel. {@code rowName} names one of them in a message. */
  public static Geometry of(Instances rows, Settings settings, IntFunction<String> rowName)
      throws InterruptedException {
    Geometry geometry = withRoomFor(rows, settings);
    boolean complete = false;
    try {
      geometry.account(rows);
      int width = geometry.sparse ? NARROW : rows.numAttributes();
      int step = Math.max(1, PIECE / width);
      for (int from = 0; from < rows.size(); from += step) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedException("Stopped while reading the training rows.");
        }
        int first = from;
        List<Instance> piece = rows.subList(from, Math.min(rows.size(), from + step));
        geometry.send(piece, number -> rowName.apply(first + number));
      }
      complete = true;
      return geometry;
    } finally {
      if (!complete) {
        geometry.free();
      }
    }
  }

  /** The same rows in a space fitted to their class. Rows of weight 0 are left out of the fit. */
  public Geometry learn(Space space, double[] weights) {
    // The true width is known only afterwards, when a refusal would come too late.
    long width =
        Math.min(LEARNED_WIDTH, (long) header.numAttributes() * Math.max(2, header.numClasses()));
    NativeMemory.requireRoom(DENSE_BYTES * width * weights.length);
    String supervision =
        "{\"space\":\""
            + Words.of(space)
            + "\",\"class\":"
            + header.classIndex()
            + ",\"numeric\":"
            + header.classAttribute().isNumeric()
            + "}";
    Geometry learned =
        new Geometry(header, sparse, call(QUERY, () -> Native.learn(handle, supervision, weights)));
    learned.memory.grow(DENSE_BYTES * Native.storedValues(learned.handle));
    return learned;
  }

  /** Codes the rows that a validation query treats as absent: its own, and perhaps its copies. */
  public static int exclusion(int row, boolean identicalRowsToo) {
    return row << 1 | (identicalRowsToo ? 1 : 0);
  }

  /** Adds all of the rows or none. */
  public void add(List<Instance> rows, IntFunction<String> rowName) {
    account(rows);
    send(rows, rowName);
  }

  /** Counts the rows' values and the index that they will get. */
  private void account(List<Instance> rows) {
    memory.grow(
        (sparse ? SPARSE_BYTES : DENSE_BYTES)
            * Batch.storedValues(rows, header.numAttributes(), sparse));
  }

  private void send(List<Instance> rows, IntFunction<String> rowName) {
    Batch batch = batch(rows);
    call(
        rowName,
        () -> {
          Native.add(handle, batch.values, batch.layout);
          return null;
        });
  }

  /** Stretches the ranges of some attributes to cover one value each, all or none. */
  public void widen(int[] attributes, double[] values, IntFunction<String> rowName) {
    call(
        rowName,
        () -> {
          Native.widen(handle, attributes, values);
          return null;
        });
  }

  /** The k nearest rows and their ties. */
  public Neighbours nearest(Instance query, int k, boolean skipIdentical) {
    Batch batch = batch(List.of(query));
    return new Neighbours(
        call(QUERY, () -> Native.nearest(handle, batch.values, batch.layout, k, skipIdentical)));
  }

  /** The local sets by query and neighbourhood. {@code exclusions} may be null. */
  public LocalSet[][] select(
      List<Instance> queries,
      int[] exclusions,
      List<Neighbourhood> neighbourhoods,
      int seed,
      IntFunction<String> queryName) {
    StringBuilder json = new StringBuilder("[");
    for (Neighbourhood neighbourhood : neighbourhoods) {
      neighbourhood.appendJson(json.append(json.length() > 1 ? "," : ""), seed);
    }
    String document = json.append(']').toString();
    Batch batch = batch(queries);
    int[] reply =
        call(
            queryName,
            () -> Native.select(handle, batch.values, batch.layout, exclusions, document));
    LocalSet[][] sets = new LocalSet[queries.size()][neighbourhoods.size()];
    int offset = 0;
    for (LocalSet[] ofQuery : sets) {
      for (int index = 0; index < ofQuery.length; index++) {
        ofQuery[index] = new LocalSet(reply, offset, neighbourhoods.get(index).weights());
        offset = ofQuery[index].end();
      }
    }
    return sets;
  }

  /**
   * For each query in turn and each m in {@code ranks}, the relative distance of its m-th nearest
   * row; NaN where no radius selects that many. {@code exclusions} may be null.
   */
  public double[] relativeDistances(List<Instance> queries, int[] exclusions, int... ranks) {
    Batch batch = batch(queries);
    return call(
        QUERY,
        () -> Native.relativeDistances(handle, batch.values, batch.layout, exclusions, ranks));
  }

  /** Frees the native memory now. Otherwise that happens once this object is unreachable. */
  public void free() {
    memory.free();
  }

  private Batch batch(List<Instance> rows) {
    return new Batch(rows, header.numAttributes(), sparse);
  }

  private <T> T call(IntFunction<String> rowName, Supplier<T> nativeCall) {
    try {
      return nativeCall.get();
    } catch (BadValueException e) {
      throw e.named(header, rowName);
    } finally {
      Reference.reachabilityFence(this);
    }
  }
}
