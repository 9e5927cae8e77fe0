package lazymeta.local;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lazymeta.work.Workers;
import weka.classifiers.Classifier;
import weka.core.DistanceFunction;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.neighboursearch.NearestNeighbourSearch;

/**
 * Finds out whether a query changes a trained model's later answers. IBk, for one, widens its
 * ranges with each. Checking the learner's class is not enough, because any meta classifier may
 * contain such a model.
 */
final class Statefulness {
  private static final int PROBES = 8;

  private Statefulness() {}

  /** Whether a learner has a neighbour search or a distance function anywhere within it. */
  static boolean holdsRanges(Classifier learner) throws IOException {
    Set<Class<?>> classes = new HashSet<>();
    try (ObjectOutputStream walk =
        new ObjectOutputStream(OutputStream.nullOutputStream()) {
          @Override
          protected void annotateClass(Class<?> type) {
            classes.add(type);
          }
        }) {
      walk.writeObject(learner);
    }
    return classes.contains(NearestNeighbourSearch.class)
        || classes.stream().anyMatch(DistanceFunction.class::isAssignableFrom);
  }

  /**
   * Predicts the same queries twice, with extreme ones in between, and tells if the answers
   * changed. If so, the model must not be used again.
   */
  static boolean changes(Classifier model, Instances rows) throws Exception {
    List<Instance> probes = new ArrayList<>();
    for (int probe = 0; probe < PROBES; probe++) {
      probes.add(moved(rows.get((int) ((long) probe * rows.size() / PROBES)), 1.01));
    }
    String before = answers(model, probes);
    answers(model, List.of(moved(probes.get(0), 1e3), moved(probes.get(1), -1e3)));
    return !before.equals(answers(model, probes));
  }

  private static Instance moved(Instance row, double factor) {
    double[] values = row.toDoubleArray();
    Arrays.setAll(values, index -> values[index] * (row.attribute(index).isNumeric() ? factor : 1));
    Instance query = row.copy(values);
    query.setClassMissing();
    return query;
  }

  private static String answers(Classifier model, List<Instance> queries) throws Exception {
    StringBuilder answers = new StringBuilder();
    for (Instance query : queries) {
      try {
        answers.append(
            Arrays.toString(Learner.attempt(() -> model.distributionForInstance(query))));
      } catch (Exception e) {
        Workers.rethrowIfStop(e);
        answers.append(e.getClass());
      }
    }
    return answers.toString();
  }
}
