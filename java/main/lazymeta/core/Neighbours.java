package lazymeta.core;

import java.util.stream.IntStream;

/** The nearest rows of one query: nearest first, and ties in row order. */
public final class Neighbours {
  private final long[] reply;

  Neighbours(long[] reply) {
    this.reply = reply;
  }

  /** The same neighbours, except for one training row. */
  public Neighbours without(int row) {
    return new Neighbours(
        IntStream.range(0, reply.length)
            .filter(at -> row(at / 2) != row)
            .mapToLong(at -> reply[at])
            .toArray());
  }

  /** The number of neighbours, which exceeds k if there are ties. */
  public int size() {
    return reply.length / 2;
  }

  /** A neighbour's place in the training set. */
  public int row(int rank) {
    return (int) reply[2 * rank];
  }

  /** A neighbour's distance before the square root is taken. Ties are decided on this value. */
  public double sum(int rank) {
    return Double.longBitsToDouble(reply[2 * rank + 1]);
  }
}
