package lazymeta.core;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weka.core.Instance;

/**
 * A fitted blend inside the core. Any number of threads may query it. The <em>guest</em> is an
 * optional member whose answers Java computes. The core validates and weights it like any other.
 */
public final class Blend {
  /**
   * Estimates of the most memory that all members together take for each row, and for each value.
   */
  private static final int BYTES_PER_ROW = 1200;

  private static final int BYTES_PER_VALUE = 12;

  private final Dataset dataset;
  private final byte[] state;

  private Blend(Dataset dataset, LongFunction<byte[]> make) {
    this.dataset = dataset;
    // An estimate, because the true size is known only after the memory has been taken.
    long width = dataset.header().numAttributes() + 8L;
    NativeMemory.requireRoom(dataset.size() * Math.min(BYTES_PER_ROW, BYTES_PER_VALUE * width));
    state = dataset.call(Dataset.QUERY, make);
    dataset.memory().grow(dataset.call(Dataset.QUERY, Native::blendBytes));
  }

  /** The rows that a guest must answer before the fit. */
  public static int[] validationRows(Dataset dataset, int seed) {
    return dataset.call(Dataset.QUERY, handle -> Native.validationRows(handle, options(1, seed)));
  }

  /**
   * Fits a blend of at most {@code members}. {@code guest} holds the guest's answers for the
   * validation rows, or is null.
   */
  public static Blend fit(Dataset dataset, int members, int seed, double[][] guest) {
    return new Blend(
        dataset, handle -> Native.fitBlend(handle, options(members, seed), Batch.joined(guest)));
  }

  /** Puts the rows into the spaces of a saved {@link #state}. Nothing is fitted. */
  public static Blend restore(Dataset dataset, byte[] state) {
    return new Blend(
        dataset,
        handle -> {
          Native.restoreBlend(handle, state);
          return state;
        });
  }

  private static String options(int members, int seed) {
    return "{\"members\":" + members + ",\"seed\":" + seed + "}";
  }

  /** All that was learned, as versioned bytes. Callers do not change them. */
  public byte[] state() {
    return state;
  }

  /**
   * The candidates and their validation scores. {@code guestName} is the name shown for the guest.
   */
  public BlendPlan plan(String guestName) {
    boolean nominal = dataset.header().classAttribute().isNominal();
    return new BlendPlan(dataset.call(Dataset.QUERY, Native::blendPlan), nominal, guestName);
  }

  /**
   * Answers some queries. {@code guest} holds the guest's answers, or is null if it has no share.
   * Unless the confidence is NaN, each answer includes its interval or label set, and its main
   * cases.
   */
  public List<BlendAnswer> answer(
      QueryRows queries,
      double[][] guest,
      double confidence,
      boolean withParts,
      IntFunction<String> queryName) {
    Batch batch = dataset.batch(queries.rows());
    DoubleBuffer reply =
        DoubleBuffer.wrap(
            dataset.call(
                queryName,
                handle ->
                    Native.predict(
                        handle,
                        batch.values,
                        batch.layout,
                        queries.places(),
                        Batch.joined(guest),
                        confidence,
                        withParts)));
    List<BlendAnswer> answers = new ArrayList<>(queries.size());
    while (reply.hasRemaining()) {
      answers.add(new BlendAnswer(reply, Math.max(1, dataset.header().numClasses()), withParts));
    }
    return answers;
  }

  /** {@link Dataset#plane} in the largest member's space. Empty if the guest is the only member. */
  public double[] plane(List<Instance> rows, int basis) {
    return dataset.plane((byte[]) null, rows, basis);
  }

  /** Cheap approximate distributions, for comparing rows. Empty if the guest is the only member. */
  public List<double[]> sketch(QueryRows queries) {
    Batch batch = dataset.batch(queries.rows());
    double[] reply =
        dataset.call(
            Dataset.QUERY,
            handle -> Native.sketch(handle, batch.values, batch.layout, queries.places()));
    int outputs = Math.max(1, dataset.header().numClasses());
    return IntStream.range(0, reply.length / outputs)
        .mapToObj(query -> Arrays.copyOfRange(reply, query * outputs, (query + 1) * outputs))
        .collect(Collectors.toList());
  }
}
