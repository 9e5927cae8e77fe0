package lazymeta.study;

import java.util.stream.Stream;
import weka.core.Instance;
import weka.core.Instances;

/** How data is cross-validated. The number of a run is the seed of its folds. */
public final class Protocol {
  /** WEKA's usual number of folds, and of runs. */
  public static final int TEN = 10;

  private final int firstRun;
  private final int runs;
  private final int folds;
  private final int mostRows;

  private Protocol(int firstRun, int runs, int folds, int mostRows) {
    this.firstRun = firstRun;
    this.runs = runs;
    this.folds = folds;
    this.mostRows = mostRows;
  }

  /** Runs numbered from 1, as in the Experimenter. Each scores all rows. */
  public static Protocol repeated(int runs, int folds) {
    return new Protocol(1, runs, folds, 0);
  }

  /**
   * A single run that scores at most {@code mostRows}; 0 means all. Training always uses whole
   * folds.
   */
  public static Protocol once(int seed, int folds, int mostRows) {
    return new Protocol(seed, 1, folds, mostRows);
  }

  int firstRun() {
    return firstRun;
  }

  int runs() {
    return runs;
  }

  int folds() {
    return folds;
  }

  /** This protocol, with the number of folds reduced to the number of rows if necessary. */
  Protocol within(Instances data) {
    return new Protocol(firstRun, runs, Math.min(folds, data.size()), mostRows);
  }

  /** Refuses data with too few rows. */
  public void check(Instances data) {
    if (scorable(data).limit(2).count() < 2) {
      throw new IllegalArgumentException("Cross-validation needs two or more rows with a class.");
    }
    if (data.size() < folds) {
      throw new IllegalArgumentException(
          data.size() + " rows are too few for " + folds + " folds. Give fewer with -x.");
    }
  }

  static Stream<Instance> scorable(Instances data) {
    return data.stream().filter(row -> !row.classIsMissing() && row.weight() > 0);
  }

  /** The rows that one run scores. */
  long scoredRows(Instances data) {
    return scorable(data).limit(mostRows == 0 ? Long.MAX_VALUE : mostRows).count();
  }

  @Override
  public String toString() {
    return (runs > 1 ? runs + " x " : "") + folds + "-fold cross-validation";
  }
}
