package lazymeta.model;

import java.util.List;
import java.util.stream.Collectors;
import lazymeta.core.QueryRows;
import lazymeta.engine.Explanation;
import lazymeta.engine.Outline;
import lazymeta.local.LocalLearner;
import lazymeta.work.Reporter;
import weka.core.Instance;

/** A model that can show the cases behind its answers. All calls work on the caller's thread. */
public interface Explainable {
  /** Its rows, base learner and threads. */
  LocalLearner local();

  /** Predicts one query the usual way, and keeps what went into the answer. */
  Explanation explain(QueryRows query, Reporter reporter) throws Exception;

  /** Does any pending fit now, so that the workers do not have to. */
  void prepare(Reporter reporter) throws Exception;

  /** Answers some queries, after {@link #prepare}. */
  List<Outline> outline(QueryRows queries) throws Exception;

  /** The same, with any interval or set of labels at another confidence. */
  default List<Outline> outline(QueryRows queries, double confidence) throws Exception {
    return outline(queries);
  }

  /** The training rows at some places, as the queries whose reasons rank the attributes. */
  default QueryRows probes(int... places) {
    return local().training().leftOut(places);
  }

  /**
   * Approximate distributions, for comparing one row with another. A model may have a faster way to
   * get them.
   */
  default List<double[]> sketch(QueryRows queries) throws Exception {
    return outline(queries).stream().map(Outline::distribution).collect(Collectors.toList());
  }

  /**
   * For a plot: two coordinates for each row, along the directions in which the first {@code basis}
   * rows spread most. A model without a learned space has one learned for this.
   */
  default double[] plane(List<Instance> rows, int basis) throws Exception {
    return local().plane(rows, basis);
  }
}
