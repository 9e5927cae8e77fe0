package lazymeta.core;

import java.util.List;
import java.util.Optional;

/** How good some answers were. {@code src/quality} fills it in, and describes each field. */
public final class Quality {
  /** A score of many rows. */
  public enum ScoreKind {
    ACCURACY,
    RECALL,
    PRECISION,
    AUC,
    AVERAGE_PRECISION,
    BRIER,
    RMSE,
    MAE,
    COVERAGE
  }

  /** How the model compares with the trivial answer. */
  public enum Verdict {
    UNKNOWN,
    WORSE,
    NO_BETTER,
    SLIGHTLY_BETTER,
    CLEARLY_BETTER,
    MUCH_BETTER
  }

  /** A value with its 95 % confidence interval. */
  public static final class Estimate {
    public double value;
    public double low;
    public double high;
  }

  /** One score of the model, and of the trivial answer unless that is null. */
  public static final class Measured {
    public ScoreKind kind;
    public Estimate own;
    public Double trivial;
  }

  /** What happens if all rows from some chance on are flagged as positive. */
  public static final class Cut {
    public double threshold;
    public double flagged;
    public double recall;
    public double falseAlarms;
    public double precision;
    public double f1;
  }

  /** Rows with similar answers, and the share of them that was positive, or was covered. */
  public static final class Bin {
    public double predicted;
    public Estimate observed;
  }

  /** How well one label is found. Its precision is null if it was never predicted. */
  public static final class LabelScore {
    public int label;
    public double share;
    public double recall;
    public Double precision;
  }

  public int rows;
  public Verdict verdict;

  /** Null if the trivial answer makes no error. */
  public Estimate gain;

  public List<Measured> scores;
  public List<Cut> curve;
  public List<Cut> cuts;
  public List<Bin> bins;
  public List<LabelScore> labels;
  public double[][] points;

  /** Empty if the rows do not allow that score. */
  public Optional<Measured> score(ScoreKind kind) {
    return scores.stream().filter(each -> each.kind == kind).findFirst();
  }
}
