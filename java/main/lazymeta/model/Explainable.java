package lazymeta.model;

import java.util.List;
import java.util.stream.Collectors;
import lazymeta.engine.Explanation;
import lazymeta.local.LocalLearner;
import lazymeta.work.Reporter;
import weka.core.Instance;

/** A model that can show the cases behind its answers. All calls work on the caller's thread. */
public interface Explainable {
  /** Its rows, base learner and threads. */
  LocalLearner local();

  /** Predicts one query the usual way, and keeps what went into the answer. */
  Explanation explain(Instance query, Reporter reporter) throws Exception;

  /** Does any fitting that is due, so that workers need not. */
  void prepare(Reporter reporter) throws Exception;

  /** Answers some queries, after {@link #prepare}. */
  List<Outline> outline(List<Instance> queries) throws Exception;

  /** Distributions that are good enough to compare one row with another. They may come cheaper. */
  default List<double[]> sketch(List<Instance> queries) throws Exception {
    return outline(queries).stream().map(Outline::distribution).collect(Collectors.toList());
  }
}
