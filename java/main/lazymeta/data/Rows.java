package lazymeta.data;

import java.util.stream.IntStream;

/** Picks an evenly spaced sample of rows. */
public final class Rows {
  private Rows() {}

  /** At most {@code most} evenly spaced indices below {@code count}. */
  public static IntStream evenlySpaced(int count, int most) {
    int taken = Math.min(count, most);
    return IntStream.range(0, taken).map(step -> (int) ((2L * step + 1) * count / (2L * taken)));
  }
}
