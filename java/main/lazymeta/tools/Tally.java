package lazymeta.tools;

import lazymeta.local.Answer;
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

  /** Counts how one query was answered, on any thread. */
  synchronized void count(Answer answer) {
    queries++;
    selected += answer.set().selected();
    empty += answer.set().selected() == 0 ? 1 : 0;
    failed += answer.failure().isPresent() ? 1 : 0;
  }

  void score(Instance query, double[] distribution) throws Exception {
    evaluation.evaluateModelOnce(distribution, query);
  }

  RadiusCurve.Point point() {
    double score = nominal ? evaluation.pctCorrect() : evaluation.rootMeanSquaredError();
    return new RadiusCurve.Point(
        radius, score, selected / queries, empty / queries, failed / queries);
  }
}
