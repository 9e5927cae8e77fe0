package lazymeta.tools;

import weka.classifiers.evaluation.Evaluation;
import weka.core.Instance;
import weka.core.Instances;

/** Adds up the answers at one radius. */
final class Tally {
  private final double radius;
  private final boolean nominal;
  private final Evaluation evaluation;
  private double queries;
  private long selected;
  private int empty;
  private int failed;

  Tally(double radius, Instances data) throws Exception {
    this.radius = radius;
    nominal = data.classAttribute().isNominal();
    evaluation = new Evaluation(data);
  }

  double radius() {
    return radius;
  }

  /** Counts one query. {@code local} is null where the eager learner answers. */
  void add(Instance query, int rows, double[] local, double[] eager) throws Exception {
    evaluation.evaluateModelOnce(local != null ? local : eager, query);
    queries++;
    selected += rows;
    empty += rows == 0 ? 1 : 0;
    failed += rows > 0 && local == null ? 1 : 0;
  }

  RadiusCurve.Point point() {
    double score = nominal ? evaluation.pctCorrect() : evaluation.rootMeanSquaredError();
    return new RadiusCurve.Point(
        radius, score, selected / queries, empty / queries, failed / queries);
  }
}
