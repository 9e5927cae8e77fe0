package lazymeta.core;

import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** Training rows inside the core. Any number of threads may query it. */
public final class Dataset {
  /** Names a query in a message. */
  public static final IntFunction<String> QUERY = number -> "The query";

  /** The core shares a pass over the rows among this many queries, on the caller's thread. */
  public static final int TILE = 64;

  /** Rows are sent to the core in pieces of about this many values. */
  private static final int PIECE = 1 << 16;

  /**
   * Rows with up to this many attributes are quicker in dense form, however many zeros they have.
   */
  private static final int NARROW = 32;

  /** The core's bytes for each value, index included. */
  private static final int DENSE_BYTES = 12;

  private static final int SPARSE_BYTES = 28;

  /** An estimate of the most values that a row has in a learned space. */
  private static final int LEARNED_WIDTH = 64;

  private final Instances header;
  private final boolean sparse;
  private final boolean hasClass;

  /** The string attributes whose texts the core reads. */
  private final int[] texts;

  private final long handle;
  private final NativeMemory memory;
  private int size;
  private long storedValues;

  private Dataset(Instances rows, boolean sparse, boolean hasClass, int[] texts, long handle) {
    header = new Instances(rows, 0);
    this.sparse = sparse;
    this.hasClass = hasClass;
    this.texts = texts;
    this.handle = handle;
    memory = new NativeMemory(this, handle);
  }

  private static Dataset withRoomFor(Instances rows, Settings settings) {
    NativeLibrary.load();
    int width = rows.numAttributes();
    boolean sparse =
        width > NARROW
            && 2 * rows.stream().filter(SparseInstance.class::isInstance).count() > rows.size();
    String json = settings.with("sparse", sparse).toJson();
    return new Dataset(
        rows,
        sparse,
        settings.hasClass(),
        settings.texts(),
        Native.create(json, rows.size(), Batch.storedValues(rows, width, sparse)));
  }

  /** Hands the rows to the core. {@code rowName} names one of them in a message. */
  public static Dataset of(Instances rows, Settings settings, IntFunction<String> rowName)
      throws InterruptedException {
    return of(rows, null, settings, rowName);
  }

  /** The same, with a number for each row that it shares with its group, or NaN. */
  public static Dataset of(
      Instances rows, double[] groups, Settings settings, IntFunction<String> rowName)
      throws InterruptedException {
    Dataset dataset = withRoomFor(rows, settings);
    boolean complete = false;
    try {
      dataset.account(rows);
      int width = dataset.sparse ? NARROW : rows.numAttributes();
      int step = Math.max(1, PIECE / width);
      for (int from = 0; from < rows.size(); from += step) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedException("Stopped while reading the training rows.");
        }
        int first = from;
        List<Instance> piece = rows.subList(from, Math.min(rows.size(), from + step));
        double[] own =
            groups == null ? null : Arrays.copyOfRange(groups, from, from + piece.size());
        dataset.send(piece, own, number -> rowName.apply(first + number));
      }
      complete = true;
      return dataset;
    } finally {
      if (!complete) {
        dataset.free();
      }
    }
  }

  /** The same rows in a space of model format 1. */
  public Dataset inFormat1(String space) {
    return mapped(LEARNED_WIDTH * size(), own -> Native.inFormat1(own, '"' + space + '"'));
  }

  /** The same rows, each divided by its length. It takes rows and queries as this dataset does. */
  public Dataset withUnitLength() {
    return mapped(storedValues, Native::withUnitLength);
  }

  /** The same rows in a learned space. It takes rows and queries as this dataset does. */
  public Dataset inSpace(LearnedSpace space) {
    return mapped(
        Math.min(LEARNED_WIDTH, header.numAttributes()) * size(),
        own -> Native.inSpace(own, space.state()));
  }

  private Dataset mapped(long likelyValues, LongFunction<Long> make) {
    // An estimate, because the true size is known only after the memory has been taken.
    NativeMemory.requireRoom(DENSE_BYTES * likelyValues);
    Dataset mapped = sibling(make);
    mapped.size = size;
    mapped.storedValues = Native.bytes(mapped.handle) / Double.BYTES;
    mapped.memory.grow(DENSE_BYTES * mapped.storedValues);
    return mapped;
  }

  /** Wraps a new native handle, which takes queries in the same layout as this one. */
  Dataset sibling(LongFunction<Long> make) {
    return new Dataset(header, sparse, false, texts, call(QUERY, make));
  }

  /**
   * Up to {@code rows} validation rows in stratified folds, which together hide the share {@code
   * hidden} of all. Rows with equal attributes share a fold, as do those of a group.
   */
  public Columns.HeldOut heldOut(int folds, double hidden, int rows, int seed) {
    Columns.HeldOut out = new Columns.HeldOut();
    run(QUERY, own -> Native.heldOut(own, folds, hidden, rows, seed, out));
    return out;
  }

  /** Turns a {@link Neighbours#sum} into a distance. */
  public DoubleUnaryOperator root() {
    return call(QUERY, Native::isManhattan) ? sum -> sum : Math::sqrt;
  }

  /** Whether the core stores the rows in sparse form. */
  public boolean isSparse() {
    return sparse;
  }

  /** The number of values stored. */
  public long storedValues() {
    return storedValues;
  }

  /**
   * Encodes which rows a validation query must ignore: its own, and optionally all identical ones.
   */
  public static int exclusion(int row, boolean identicalRowsToo) {
    return row << 1 | (identicalRowsToo ? 1 : 0);
  }

  /** Adds all of the rows or none. */
  public void add(List<Instance> rows, IntFunction<String> rowName) {
    add(rows, Double.NaN, rowName);
  }

  /** The same for the rows of one group. */
  public void add(List<Instance> rows, double group, IntFunction<String> rowName) {
    account(rows);
    send(
        rows,
        Double.isNaN(group) ? null : rows.stream().mapToDouble(row -> group).toArray(),
        rowName);
  }

  /** Counts the native memory for the rows and for their share of the index. */
  private void account(List<Instance> rows) {
    memory.grow(
        (sparse ? SPARSE_BYTES : DENSE_BYTES)
            * Batch.storedValues(rows, header.numAttributes(), sparse));
  }

  private void send(List<Instance> rows, double[] groups, IntFunction<String> rowName) {
    Batch batch = batch(rows);
    double[] weights = hasClass ? rows.stream().mapToDouble(Instance::weight).toArray() : null;
    run(rowName, own -> Native.add(own, batch, weights, groups));
    size += rows.size();
    storedValues += batch.values.length;
  }

  /**
   * Widens the ranges of some attributes to include one value each. If one is refused, nothing
   * changes.
   */
  public void widen(int[] attributes, double[] values, IntFunction<String> rowName) {
    run(rowName, own -> Native.widen(own, attributes, values));
  }

  /** The k nearest rows and their ties. */
  public Neighbours nearest(Instance query, int k, boolean skipIdentical) {
    Batch batch = batch(List.of(query));
    return new Neighbours(
        call(QUERY, own -> Native.nearest(own, batch.values, batch.layout, k, skipIdentical)));
  }

  /** The local sets by query and neighbourhood. */
  public LocalSet[][] select(
      QueryRows queries,
      List<Neighbourhood> neighbourhoods,
      int seed,
      IntFunction<String> queryName) {
    StringBuilder json = new StringBuilder("[");
    for (Neighbourhood neighbourhood : neighbourhoods) {
      neighbourhood.appendJson(json.append(json.length() > 1 ? "," : ""), seed);
    }
    String document = json.append(']').toString();
    Batch batch = batch(queries.rows());
    int[] reply =
        call(
            queryName,
            own -> Native.select(own, batch.values, batch.layout, queries.exclusions(), document));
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
        QUERY, own -> Native.relativeDistances(own, batch.values, batch.layout, exclusions, ranks));
  }

  /**
   * For a plot: two coordinates for each row, along the directions in which the first {@code basis}
   * rows spread most in a learned space.
   */
  public double[] plane(LearnedSpace space, List<Instance> rows, int basis) {
    return call(QUERY, own -> Native.plane(own, space.state(), batch(rows), basis));
  }

  /** Frees the native memory now. Otherwise that happens once this object is unreachable. */
  public void free() {
    memory.free();
  }

  Instances header() {
    return header;
  }

  /** The number of rows. */
  public long size() {
    return size;
  }

  NativeMemory memory() {
    return memory;
  }

  Batch batch(List<Instance> rows) {
    int width = header.numAttributes();
    return texts.length == 0
        ? new Batch(rows, width, sparse)
        : Batch.withTexts(rows, width, sparse, texts);
  }

  /** Like {@link #call}, without a result. */
  void run(IntFunction<String> rowName, LongConsumer nativeCall) {
    call(
        rowName,
        own -> {
          nativeCall.accept(own);
          return null;
        });
  }

  /** Gives a native call the handle, and keeps it valid meanwhile. */
  <T> T call(IntFunction<String> rowName, LongFunction<T> nativeCall) {
    try {
      return nativeCall.apply(handle);
    } catch (BadValueException e) {
      throw e.named(header, rowName);
    } finally {
      Reference.reachabilityFence(this);
    }
  }
}
