package lazymeta.tuning;

import lazymeta.core.Neighbourhood;
import lazymeta.local.LocalLearner;
import lazymeta.work.Reporter;

/** The neighbourhood that predicts: given by the options, or the outcome of tuning. */
public final class Choice {
  private final Neighbourhood neighbourhood;
  private final String report;
  private final int rows;

  /**
   * {@code report} describes the tuning, and is empty if there was none. {@code rows} is the size
   * of the training set.
   */
  public Choice(Neighbourhood neighbourhood, String report, int rows) {
    this.neighbourhood = neighbourhood;
    this.report = report;
    this.rows = rows;
  }

  /** Tunes whatever the options leave open, from the training rows alone. */
  public static Choice of(LocalLearner local, Neighbourhood asked, Reporter reporter)
      throws Exception {
    return asked.isOpen()
        ? Tuner.choose(local, asked, reporter)
        : new Choice(asked, "", local.training().rows().size());
  }

  /** Which rows a query selects. */
  public Neighbourhood neighbourhood() {
    return neighbourhood;
  }

  /** Each candidate's score and the choice, or nothing where the options decided. */
  public String report() {
    return report;
  }

  /** The number of training rows when it was made. */
  public int rows() {
    return rows;
  }
}
