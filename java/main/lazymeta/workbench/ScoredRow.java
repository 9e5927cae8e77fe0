package lazymeta.workbench;

import java.util.List;
import java.util.stream.IntStream;
import lazymeta.core.QueryRows;
import lazymeta.engine.Assessment;
import lazymeta.engine.Policy;
import lazymeta.model.Assessments;
import lazymeta.work.Progress;
import weka.core.Instance;

/** One of the user's rows, with what a model says of it. */
public final class ScoredRow {
  public final ListedRow row;
  public final Assessment assessment;

  /** The predicted class value. With a threshold or costs, it may not be the likeliest label. */
  public final double decision;

  ScoredRow(ListedRow row, Assessment assessment, Subject subject, Policy policy) throws Exception {
    this.row = row;
    this.assessment = assessment;
    decision = subject.decision(row.values(), assessment.distribution(), policy);
  }

  /** Scores some rows on the workers. A training row is left out of its own answer. */
  public static List<ScoredRow> all(
      Subject subject, Policy policy, List<ListedRow> rows, boolean withReasons, Progress progress)
      throws Exception {
    Assessments assessments = subject.assessments(policy);
    ScoredRow[] scored = new ScoredRow[rows.size()];
    for (boolean leftOut : new boolean[] {true, false}) {
      int[] some =
          IntStream.range(0, rows.size())
              .filter(row -> rows.get(row).isLearned() == leftOut)
              .toArray();
      List<Instance> values = IntStream.of(some).mapToObj(row -> rows.get(row).values()).toList();
      QueryRows queries =
          leftOut
              ? QueryRows.leftOut(
                  values, IntStream.of(some).map(row -> rows.get(row).place()).toArray())
              : QueryRows.of(values);
      List<Assessment> found =
          assessments.of(
              queries, index -> rows.get(some[index]).unseen.keySet(), withReasons, progress);
      for (int index = 0; index < some.length; index++) {
        scored[some[index]] =
            new ScoredRow(rows.get(some[index]), found.get(index), subject, policy);
      }
    }
    return List.of(scored);
  }

  /** Whether its label differs from the prediction, or its number lies outside the interval. */
  public boolean isWrong() {
    double actual = row.classValue();
    return !Double.isNaN(actual)
        && (row.values().classAttribute().isNominal()
            ? decision != actual
            : !assessment.covers(actual).orElse(true));
  }

  public boolean isUnusual() {
    return assessment.unusualness() >= Assessment.UNUSUAL;
  }
}
