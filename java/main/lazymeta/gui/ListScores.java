package lazymeta.gui;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import lazymeta.engine.Assessment;
import lazymeta.report.PlainText;
import lazymeta.workbench.ListedRow;
import lazymeta.workbench.RowList;
import weka.gui.Logger;

/** What a model says of each row of a list. */
final class ListScores {
  private final RowList list;
  private final List<Assessment> assessments;
  private final double[] decisions;

  /** This runs the model on every row, so call it from a background job. */
  ListScores(RowList list, Logger log) throws Exception {
    this.list = list;
    assessments = list.assess(log);
    decisions = new double[assessments.size()];
    for (int row = 0; row < decisions.length; row++) {
      decisions[row] = list.decision(row, assessments.get(row));
    }
  }

  Assessment assessment(int row) {
    return assessments.get(row);
  }

  double decision(int row) {
    return decisions[row];
  }

  /** The probability of the predicted label. */
  double chance(int row) {
    return Double.isNaN(decisions[row])
        ? Double.NaN
        : assessment(row).distribution()[(int) decisions[row]];
  }

  /** The prediction less the row's number, or 1 for a wrong label. NaN without a class. */
  double error(int row) {
    ListedRow own = list.rows().get(row);
    if (list.classAttribute().isNumeric()) {
      return decisions[row] - own.classValue();
    }
    return own.actual() == null ? Double.NaN : decisions[row] == own.classValue() ? 0 : 1;
  }

  /** One line about all rows. */
  @Override
  public String toString() {
    boolean nominal = list.classAttribute().isNominal();
    OptionalDouble error =
        IntStream.range(0, decisions.length)
            .mapToDouble(this::error)
            .filter(Double::isFinite)
            .map(Math::abs)
            .average();
    long unusual =
        assessments.stream().filter(each -> each.unusualness() >= Assessment.UNUSUAL).count();
    String score =
        error.isEmpty()
            ? ""
            : nominal
                ? PlainText.fixed(100 - 100 * error.getAsDouble(), 1) + " % correct, "
                : "mean error " + PlainText.rough(error.getAsDouble()) + ", ";
    return decisions.length + " rows, " + score + unusual + " unusual";
  }
}
