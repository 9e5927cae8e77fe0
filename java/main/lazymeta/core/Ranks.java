package lazymeta.core;

/** How some schemes rank on some data sets. The core fills in the fields. */
public final class Ranks {
  private double[] means;
  private double[] friedman;
  private double[] criticalDifference;

  /** {@code scores} has a finite score of each scheme, for one data set after another. */
  public Ranks(double[] scores, int schemes, boolean isLoss, double level) {
    NativeLibrary.load();
    Native.ranks(scores, schemes, isLoss, level, this);
  }

  /** A scheme's mean rank, where 1 is the best. */
  public double mean(int scheme) {
    return means[scheme];
  }

  /** Friedman's chi-squared. */
  public double friedman() {
    return friedman[0];
  }

  /** By Nemenyi's test, mean ranks differ if they are at least this far apart. */
  public double criticalDifference() {
    return criticalDifference[0];
  }
}
