package lazymeta.bench;

import java.util.Arrays;
import weka.core.Instance;
import weka.core.Instances;

/** Steps 1 to 6 of the paper in plain Java, on one thread. It shares no code with the core. */
public final class PlainSelection {
  private final int[] attributes;
  private final boolean[] nominal;
  private final double[] min;
  private final double[] max;
  private final double[][] scaled;

  /** Scales the rows once, so that a query pays for distances only. */
  public PlainSelection(Instances rows) {
    min = new double[rows.numAttributes()];
    max = new double[rows.numAttributes()];
    nominal = new boolean[rows.numAttributes()];
    int[] used = new int[rows.numAttributes()];
    int count = 0;
    for (int index = 0; index < used.length; index++) {
      double[] column = rows.attributeToDoubleArray(index);
      min[index] = Arrays.stream(column).filter(Double::isFinite).min().orElse(Double.NaN);
      max[index] = Arrays.stream(column).filter(Double::isFinite).max().orElse(Double.NaN);
      nominal[index] = rows.attribute(index).isNominal();
      if (index != rows.classIndex() && !Double.isNaN(min[index])) {
        used[count++] = index;
      }
    }
    attributes = Arrays.copyOf(used, count);
    scaled = rows.stream().map(this::scale).toArray(double[][]::new);
  }

  private double[] scale(Instance row) {
    double[] values = row.toDoubleArray();
    for (int index : attributes) {
      if (!nominal[index] && !Double.isNaN(values[index])) {
        double width = max[index] - min[index];
        values[index] = width == 0 ? 0 : (values[index] - min[index]) / width;
      }
    }
    return values;
  }

  private double distance(double[] query, double[] row) {
    double sum = 0;
    for (int index : attributes) {
      double ours = query[index];
      double difference;
      if (Double.isNaN(ours)) {
        difference = 0;
      } else if (nominal[index]) {
        difference = ours == row[index] ? 0 : 1;
      } else {
        difference = Double.isNaN(row[index]) ? Math.max(ours, 1 - ours) : ours - row[index];
      }
      sum += difference * difference;
    }
    return Math.sqrt(sum);
  }

  /** The rows of the local set, each as often as it is copied, in the seeded order. */
  public int[] select(Instance query, double radius, int seed) {
    double[] values = scale(query);
    double[] distances = new double[scaled.length];
    double farthest = 0;
    double closest = Double.POSITIVE_INFINITY;
    for (int row = 0; row < scaled.length; row++) {
      distances[row] = distance(values, scaled[row]);
      farthest = Math.max(farthest, distances[row]);
      closest = distances[row] > 0 ? Math.min(closest, distances[row]) : closest;
    }
    double total = 0;
    for (double distance : distances) {
      total += 1 / (Math.max(distance, closest) / farthest);
    }
    int[] order = new int[16];
    int size = 0;
    for (int row = 0; row < scaled.length; row++) {
      if (distances[row] / farthest < radius) {
        double weight = 1 / (Math.max(distances[row], closest) / farthest);
        int copies = (int) Math.floor(scaled.length * weight / total + 1e-9) + 1;
        order = size + copies > order.length ? Arrays.copyOf(order, 2 * (size + copies)) : order;
        Arrays.fill(order, size, size + copies, row);
        size += copies;
      }
    }
    return new Pcg(seed).shuffle(Arrays.copyOf(order, size));
  }
}
