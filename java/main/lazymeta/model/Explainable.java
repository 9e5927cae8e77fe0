package lazymeta.model;

import java.util.List;
import lazymeta.core.Blend;
import lazymeta.core.Columns;
import lazymeta.core.Dataset;
import lazymeta.core.Explainer;
import lazymeta.core.QueryRows;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Explanation;
import lazymeta.engine.Outline;
import lazymeta.work.Reporter;
import lazymeta.work.Threads;
import weka.core.Instance;

/** A model that can show the cases behind its answers. */
public interface Explainable {
  /** Its rows. */
  TrainingSet training();

  /** The threads that work for it. */
  Threads threads();

  /** Predicts one query as always, and keeps what went into the answer. */
  Explanation explain(QueryRows query, Reporter reporter) throws Exception;

  /** Does any pending fit now, so that the workers do not have to. */
  void prepare(Reporter reporter) throws Exception;

  /** Answers some queries on the caller's thread, after {@link #prepare}. */
  List<Outline> outline(QueryRows queries, double confidence) throws Exception;

  /** {@link Dataset#heldOut} of its rows. */
  Columns.HeldOut heldOut(int folds, double hidden, int rows) throws InterruptedException;

  /**
   * The answers that it kept from validation, for new rows {@code like} these, if any. It fills in
   * whose they are.
   */
  default List<Outline> validated(List<Instance> like, double confidence, Columns.HeldOut rows)
      throws InterruptedException {
    return List.of();
  }

  /** A blend of its rows with the default options, to judge their classes by. */
  default Blend judge() throws Exception {
    return BlendModel.judgeOf(training(), 1);
  }

  /** The source of its reasons and unusualness. It is made when first needed, and never saved. */
  Explainer explainer() throws Exception;

  /**
   * For a plot: two coordinates for each row, along the directions in which the first {@code basis}
   * rows vary most. A model without a learned space has one learned for this.
   */
  double[] plane(List<Instance> rows, int basis) throws Exception;
}
