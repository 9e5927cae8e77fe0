package lazymeta.legacy;

import java.io.IOException;
import lazymeta.core.EnumNames;
import lazymeta.core.Neighbourhood;
import lazymeta.data.LocalClasses;
import lazymeta.format.RecordInput;
import lazymeta.format.RecordOutput;
import lazymeta.kernel.Space;
import lazymeta.local.Answer;
import weka.core.Instances;

/** A member of release 0.1.0's LazyBlend. */
final class Format1Member {
  final Space space;
  final Neighbourhood neighbourhood;
  final double share;

  /** The share of a local prediction that comes from the neighbours' own classes. */
  private final double smoothing;

  Format1Member(Space space, Neighbourhood neighbourhood, double smoothing, double share) {
    this.space = space;
    this.neighbourhood = neighbourhood;
    this.smoothing = smoothing;
    this.share = share;
  }

  static Format1Member read(RecordInput in) throws IOException {
    return new Format1Member(
        Space.valueOf(in.readUTF()), Neighbourhood.read(in), in.readDouble(), in.readDouble());
  }

  void write(RecordOutput out) throws IOException {
    out.writeUTF(space.name());
    neighbourhood.write(out);
    out.writeDouble(smoothing);
    out.writeDouble(share);
  }

  /**
   * Smooths the answer of a local model, which has few rows and so may be overconfident or
   * extrapolate wildly.
   */
  double[] smoothed(Answer answer, Instances rows) {
    if (answer.set().selected() == 0) {
      return answer.distribution();
    }
    LocalClasses classes = new LocalClasses(rows, answer.set());
    if (classes.agree()) {
      return classes.mean();
    }
    if (answer.failure().isPresent()) {
      return answer.distribution();
    }
    double[] smoothed = classes.mean();
    for (int label = 0; label < smoothed.length; label++) {
      double own = answer.distribution()[label];
      own = rows.classAttribute().isNumeric() ? classes.heldWithin(own) : own;
      smoothed[label] = (1 - smoothing) * own + smoothing * smoothed[label];
    }
    return smoothed;
  }

  @Override
  public String toString() {
    return neighbourhood + (space == Space.PLAIN ? "" : ", " + EnumNames.of(space) + " space");
  }
}
