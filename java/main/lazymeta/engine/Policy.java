package lazymeta.engine;

import java.util.stream.IntStream;
import lazymeta.report.PlainText;
import weka.core.Utils;

/** What the user wants of an answer: which label matters, from which chance on, and how sure. */
public final class Policy {
  /** Stands for no positive label. */
  public static final int NONE = -1;

  /** Each row gets its likeliest label, and its reasons speak of that. */
  public static final Policy DEFAULT = new Policy(NONE, Double.NaN, Assessment.CONFIDENCE);

  /** The label that is to be found, of which all reasons then speak; or {@link #NONE}. */
  public final int positive;

  /** A row is predicted as positive from this chance on. NaN for its likeliest label. */
  public final double threshold;

  /** The share of new rows for which intervals and sets of labels are to hold. */
  public final double confidence;

  /** Each argument becomes the field of that name. */
  public Policy(int positive, double threshold, double confidence) {
    if (!Double.isNaN(threshold) && !(positive >= 0 && threshold >= 0 && threshold <= 1)) {
      throw new IllegalArgumentException(
          positive < 0
              ? "A threshold needs a positive label."
              : "The threshold must be a chance from 0 to 1, not "
                  + PlainText.number(threshold)
                  + ".");
    }
    if (!(confidence > 0 && confidence < 1)) {
      throw new IllegalArgumentException(
          "The confidence must lie between 0 and 1, not at " + confidence + ".");
    }
    this.positive = positive;
    this.threshold = threshold;
    this.confidence = confidence;
  }

  /** The rarest label that occurs, by each label's share. Of equally rare ones, the last. */
  public static int rarest(double[] shares) {
    return IntStream.range(0, shares.length)
        .filter(label -> shares[label] > 0)
        .reduce((rarest, label) -> shares[label] <= shares[rarest] ? label : rarest)
        .orElse(0);
  }

  public boolean hasThreshold() {
    return !Double.isNaN(threshold);
  }

  /** The positive label if it reaches the threshold, and otherwise the likeliest of the others. */
  public int cut(double[] distribution) {
    double[] others = distribution.clone();
    others[positive] = -1;
    return distribution[positive] >= threshold ? positive : Utils.maxIndex(others);
  }
}
