package lazymeta.core;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import lazymeta.kernel.Kernel;

/** Which rows a query selects, and how they are weighed. */
public final class Neighbourhood {
  /** The value of k that means "choose by tuning". */
  public static final int OPEN_K = Integer.MIN_VALUE;

  private final double radius;
  private final int k;
  private final Kernel kernel;
  private final boolean weights;
  private final int most;

  private Neighbourhood(double radius, int k, Kernel kernel, boolean weights, int most) {
    this.most = most;
    this.radius = radius;
    this.k = k;
    this.kernel = kernel;
    this.weights = weights;
  }

  /**
   * The rows within a relative radius, which tuning chooses if it is NaN. With {@code weights},
   * copies become a row's weight.
   */
  public static Neighbourhood within(double radius, Kernel kernel, boolean weights) {
    return new Neighbourhood(radius, 0, kernel, weights, Integer.MAX_VALUE);
  }

  /** The k nearest rows and their ties. */
  public static Neighbourhood nearest(int k, Kernel kernel, boolean weights) {
    return new Neighbourhood(Double.NaN, k, kernel, weights, Integer.MAX_VALUE);
  }

  /** A copy that keeps only the nearest {@code rows}, even if that splits a tie. */
  public Neighbourhood atMost(int rows) {
    return new Neighbourhood(radius, k, kernel, weights, rows);
  }

  /** A copy whose copies become a row's weight. */
  public Neighbourhood withWeights() {
    return new Neighbourhood(radius, k, kernel, true, most);
  }

  /** Reads what {@link #write} wrote. */
  public static Neighbourhood read(DataInput in) throws IOException {
    return new Neighbourhood(
        in.readDouble(),
        in.readInt(),
        Kernel.valueOf(in.readUTF()),
        in.readBoolean(),
        in.readInt());
  }

  /** Writes it into a saved record. */
  public void write(DataOutput out) throws IOException {
    out.writeDouble(radius);
    out.writeInt(k);
    out.writeUTF(kernel.name());
    out.writeBoolean(weights);
    out.writeInt(most);
  }

  /** Whether the radius or k is still to be chosen by tuning. */
  public boolean isOpen() {
    return k == OPEN_K || leavesRadiusOpen();
  }

  /** Whether the radius is still to be chosen by tuning. */
  public boolean leavesRadiusOpen() {
    return k == 0 && Double.isNaN(radius);
  }

  /** The same kernel and weights on another number of nearest rows. */
  public Neighbourhood withK(int other) {
    return new Neighbourhood(Double.NaN, other, kernel, weights, most);
  }

  /** The number of neighbours, or 0 if a radius is used. */
  public int k() {
    return k;
  }

  /** Its k or its radius. */
  public String extent() {
    return k > 0 ? Integer.toString(k) : Double.toString(radius);
  }

  /** The same kernel and weights within another radius. */
  public Neighbourhood withRadius(double other) {
    return new Neighbourhood(other, 0, kernel, weights, most);
  }

  /** The radius, or NaN if k is used. */
  public double radius() {
    return radius;
  }

  /** Whether it never selects a row, so that the eager learner always answers. */
  public boolean isEager() {
    return radius == 0;
  }

  /** Whether copies become a row's weight. */
  public boolean weights() {
    return weights;
  }

  void appendJson(StringBuilder json, int seed) {
    json.append("{\"extent\":{");
    if (k > 0) {
      json.append("\"nearest\":").append(k);
    } else {
      json.append("\"radius\":").append(radius);
    }
    json.append("},\"kernel\":\"").append(EnumNames.of(kernel));
    json.append("\",\"weights\":").append(weights).append(",\"seed\":").append(seed);
    json.append(",\"most\":").append(most).append('}');
  }

  private List<Object> fields() {
    return List.of(radius, k, kernel, weights, most);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Neighbourhood that && fields().equals(that.fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public String toString() {
    if (isEager()) {
      return "eager";
    }
    String extent = k > 0 ? k + " nearest" : "radius " + radius;
    return kernel == Kernel.INVERSE ? extent : extent + ", " + EnumNames.of(kernel) + " kernel";
  }
}
