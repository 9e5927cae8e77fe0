package lazymeta.core;

import com.google.gson.Gson;
import java.util.Arrays;
import java.util.Optional;

/** Rows whose class is known, each with what a model made of it, gathered for the core to judge. */
public final class Outcomes {
  private double[] numbers = new double[0];
  private int size;

  /**
   * Rows of one {@code cluster} are not independent. {@code covered} tells whether the row's
   * interval or set of labels held its class, if it has one.
   */
  public void add(
      double actual,
      double decision,
      double weight,
      int cluster,
      Optional<Boolean> covered,
      double[] answer) {
    append(
        actual, decision, weight, cluster, covered.map(held -> held ? 1.0 : 0).orElse(Double.NaN));
    append(answer);
  }

  private void append(double... values) {
    if (size + values.length > numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * size + values.length);
    }
    System.arraycopy(values, 0, numbers, size, values.length);
    size += values.length;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  /** {@code positive} is negative for a numeric class, and {@code threshold} NaN without one. */
  public Quality judge(double[] trivial, int positive, double threshold) {
    NativeLibrary.load();
    String json = Native.quality(Arrays.copyOf(numbers, size), trivial, positive, threshold);
    return new Gson().fromJson(json, Quality.class);
  }
}
