package lazymeta.tuning;

import java.util.Map;
import java.util.stream.IntStream;
import lazymeta.core.Dataset;
import lazymeta.local.LocalLearner;
import weka.core.Instances;

/**
 * What tuning may spend, and what its steps cost. Both are counted from the size of the work, and
 * never timed, so that the choice is the same on any machine. The unit is roughly a CPU second.
 */
final class Costs {
  private static final double LEAST_BUDGET = 0.5;
  private static final double EAGER_BUILDS = 3;

  /** By the learner's class: the microseconds for each value that it is trained on. */
  private static final Map<String, Double> PER_VALUE =
      Map.of(
          "weka.classifiers.rules.ZeroR", 0.005,
          "weka.classifiers.bayes.NaiveBayesMultinomial", 0.01,
          "weka.classifiers.bayes.NaiveBayes", 0.04,
          "weka.classifiers.trees.DecisionStump", 0.15,
          "weka.classifiers.trees.RandomTree", 0.2,
          "weka.classifiers.trees.REPTree", 0.2,
          "weka.classifiers.trees.J48", 0.3,
          "weka.classifiers.rules.PART", 0.7,
          "weka.classifiers.functions.SMO", 0.7);

  /** An unknown learner is assumed to be slow, and to have a fixed cost for each model. */
  private static final double UNKNOWN_PER_VALUE = 4;

  private static final double UNKNOWN_START = 1000;

  /** The microseconds that the core takes for each value of the training rows and each query. */
  private static final double DENSE_SEARCH = 1e-4;

  private static final double SPARSE_SEARCH = 1e-2;

  private final double start;
  private final double perRow;
  private final double search;
  private final int rows;

  Costs(LocalLearner local) throws InterruptedException {
    Instances data = local.training().rows();
    Double known = PER_VALUE.get(local.learner().copy().getClass().getName());
    double perValue = known != null ? known : UNKNOWN_PER_VALUE;
    double width = data.numAttributes();
    double labels =
        IntStream.range(0, data.numAttributes())
            .mapToDouble(index -> data.attribute(index).numValues())
            .sum();
    // Trees and NaiveBayes keep a table of labels by classes. The others make a column of each
    // label.
    boolean expandsLabels =
        perValue >= PER_VALUE.get("weka.classifiers.functions.SMO")
            && !local.learner().name().equals("PART");
    double classes = Math.min(data.numClasses(), 20);
    rows = data.size();
    perRow = 1e-6 * perValue * (width + (expandsLabels ? labels : 0) + 2);
    start =
        1e-6 * (known != null ? perValue * (200 + 2 * (width + labels) * classes) : UNKNOWN_START);
    Dataset dataset = local.dataset();
    search = 1e-6 * dataset.storedValues() * (dataset.isSparse() ? SPARSE_SEARCH : DENSE_SEARCH);
  }

  /** The budget for all of tuning. */
  double budget() {
    return Math.max(LEAST_BUDGET, EAGER_BUILDS * eager());
  }

  /** The cost of training the learner on all rows. */
  double eager() {
    return model(rows);
  }

  /** The cost of training it on a local set with this many entries. */
  double model(int entries) {
    return entries == 0 ? 0 : start + perRow * entries;
  }

  /** The cost of finding one query's local sets. */
  double search() {
    return search;
  }
}
