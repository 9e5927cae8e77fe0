package lazymeta.core;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.Predicate;
import lazymeta.kernel.Distance;
import lazymeta.kernel.IndexKind;
import weka.core.Attribute;
import weka.core.Instances;

/** How distances are measured. */
public final class Metric {
  /** Euclidean distance, with numeric attributes scaled to their ranges. */
  public static final Metric SCALED = new Metric(Distance.EUCLIDEAN, true);

  private final Distance distance;
  private final boolean normalize;

  /** With {@code normalize}, numeric attributes are scaled to their ranges. */
  public Metric(Distance distance, boolean normalize) {
    this.distance = distance;
    this.normalize = normalize;
  }

  /** Reads what {@link #write} wrote. */
  public static Metric read(DataInput in) throws IOException {
    return new Metric(Distance.valueOf(in.readUTF()), in.readBoolean());
  }

  /** Writes it into a saved record. */
  public void write(DataOutput out) throws IOException {
    out.writeUTF(distance.name());
    out.writeBoolean(normalize);
  }

  /** Whether rows are divided by their length, in place of any scaling. */
  public boolean isCosine() {
    return distance == Distance.COSINE;
  }

  /** The core's settings for the paper's rules, over every attribute but the class. */
  public Settings paper(Instances header, int threads) {
    return settings(header, attribute -> true).withClass(header).with("threads", threads);
  }

  /** The settings that imitate WEKA's own distance functions, over the active attributes. */
  public Settings weka(Instances header, Predicate<Attribute> active, IndexKind index) {
    return settings(header, active).with("rules", "weka").with("index", EnumNames.of(index));
  }

  private Settings settings(Instances header, Predicate<Attribute> active) {
    return new Settings(header, active)
        .with("distance", EnumNames.of(isCosine() ? Distance.EUCLIDEAN : distance))
        .with("normalize", normalize);
  }

  @Override
  public String toString() {
    return isCosine()
        ? "cosine"
        : EnumNames.of(distance) + (normalize ? ", scaled to the training ranges" : ", unscaled");
  }
}
