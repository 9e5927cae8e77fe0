package lazymeta.core;

import java.util.Locale;

/** How well one candidate predicted the validation rows, as the core judged it. */
public final class Score {
  /** The title of a table of scores. */
  public static final String TITLE = "Validation on held-out training rows:\n\n";

  private final int rows;
  private final boolean nominal;
  private final double correct;
  private final double loss;

  Score(int rows, boolean nominal, double correct, double loss) {
    this.rows = rows;
    this.nominal = nominal;
    this.correct = correct;
    this.loss = loss;
  }

  /** The number of rows that it was scored on. */
  public int rows() {
    return rows;
  }

  /** The headings over {@link #toString}. */
  public String heading() {
    return nominal ? "  Rows  % correct    Brier" : "  Rows         RMSE";
  }

  @Override
  public String toString() {
    return nominal
        ? String.format(Locale.ROOT, "%6d %10.1f %8.4f", rows, 100 * correct, loss)
        : String.format(Locale.ROOT, "%6d %12.5g", rows, loss);
  }
}
