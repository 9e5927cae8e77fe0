package lazymeta.core;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A blend's answer to one query. The core sends the distribution, the length and values of its
 * certainty and of its weightiest cases, the number of parts, and for each part its candidate,
 * share and number of cases. An explanation goes on with each part's own distribution, and the row,
 * distance and weight of each case.
 */
public final class BlendAnswer {
  /** One member's part in the answer. */
  public static final class Part {
    private final int candidate;
    private final double share;
    private final int size;
    private final double[] distribution;
    private final double[] cases;

    private Part(DoubleBuffer reply, int outputs, boolean explained) {
      candidate = (int) reply.get();
      share = reply.get();
      size = (int) reply.get();
      distribution = take(reply, explained ? outputs : 0);
      cases = take(reply, explained ? 3 * size : 0);
    }

    /** Its place in the {@link BlendPlan}. */
    public int candidate() {
      return candidate;
    }

    /** Its share of this answer. */
    public double share() {
      return share;
    }

    /** The number of rows in its local model; 0 for the guest, whose rows the core never sees. */
    public int size() {
      return size;
    }

    /** The member's prediction. Like its cases, it is present only in an explanation. */
    public double[] distribution() {
      return distribution;
    }

    /** A case's place in the training set. The nearest has rank 0. */
    public int row(int rank) {
      return (int) cases[3 * rank];
    }

    /** A case's distance from the query, in the member's space. */
    public double distance(int rank) {
      return cases[3 * rank + 1];
    }

    /** How much a case's class counts. */
    public double weight(int rank) {
      return cases[3 * rank + 2];
    }
  }

  private final double[] distribution;
  private final double[] certainty;
  private final double[] weightiest;
  private final List<Part> parts = new ArrayList<>();

  BlendAnswer(DoubleBuffer reply, int outputs, boolean explained) {
    distribution = take(reply, outputs);
    certainty = take(reply, (int) reply.get());
    weightiest = take(reply, 2 * (int) reply.get());
    for (int left = (int) reply.get(); left > 0; left--) {
      parts.add(new Part(reply, outputs, explained));
    }
  }

  private static double[] take(DoubleBuffer reply, int count) {
    double[] numbers = new double[count];
    reply.get(numbers);
    return numbers;
  }

  /** Each label's probability, or the number. */
  public double[] distribution() {
    return distribution;
  }

  /** If asked for: the two ends of the interval, or the numbers of the possible labels. */
  public double[] certainty() {
    return certainty;
  }

  /** If asked for: the cases with the most weight, as pairs of row and weight. */
  public double[] weightiest() {
    return weightiest;
  }

  /** One for each member. */
  public List<Part> parts() {
    return parts;
  }
}
