package lazymeta.local;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import lazymeta.core.LocalSet;
import lazymeta.data.TrainingSet;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.functions.SMO;
import weka.classifiers.functions.supportVector.CachedKernel;
import weka.classifiers.lazy.IBk;
import weka.classifiers.lazy.LWL;
import weka.classifiers.rules.PART;
import weka.classifiers.trees.J48;
import weka.core.Instances;
import weka.core.Utils;

/**
 * All that is known of particular learners. Each shortcut holds for the exact class with its
 * default options, and {@code ShortcutsTest} shows that it leaves the distribution unchanged.
 */
final class Shortcuts {
  private enum Known {
    NAIVE_BAYES,
    TREE_OR_RULES,
    SMO,
    NONE
  }

  private static final Map<Class<?>, Known> CLASSES =
      Map.of(
          NaiveBayes.class, Known.NAIVE_BAYES,
          J48.class, Known.TREE_OR_RULES,
          PART.class, Known.TREE_OR_RULES,
          SMO.class, Known.SMO);

  /** Their default command lines. Working one out takes as long as training a local model. */
  private static final Map<Class<?>, String> DEFAULTS = new ConcurrentHashMap<>();

  /** Up to here a whole kernel matrix is smaller than SMO's default cache, which takes 16 MB. */
  private static final int FULL_MATRIX_ROWS = 2000;

  private static final int FULL_MATRIX = 0;
  private static final int DEFAULT_CACHE = 250_007;

  private final Known known;
  private final boolean onlyStoresRows;

  Shortcuts(Classifier learner) throws ReflectiveOperationException {
    known = identify(learner);
    onlyStoresRows = List.of(IBk.class, LWL.class).contains(learner.getClass());
  }

  private static Known identify(Classifier learner) throws ReflectiveOperationException {
    Known known = CLASSES.getOrDefault(learner.getClass(), Known.NONE);
    if (known == Known.NONE) {
      return known;
    }
    if (!DEFAULTS.containsKey(learner.getClass())) {
      Classifier fresh = learner.getClass().getConstructor().newInstance();
      DEFAULTS.put(learner.getClass(), Utils.toCommandLine(fresh));
    }
    return Utils.toCommandLine(learner).equals(DEFAULTS.get(learner.getClass()))
        ? known
        : Known.NONE;
  }

  /** A local set's rows, with copies folded into weights as far as the learner cannot tell. */
  Instances rowsOf(LocalSet set, TrainingSet training) {
    if (known == Known.TREE_OR_RULES
        && set.entries() > set.selected()
        && isPlain(set, training.rows())) {
      // Whole weights add up exactly, in any order. And C4.5 goes by weight alone, except that a
      // node must also have 4 rows, and one for each 5 units of
      // weight per class. With these pieces, every node that could split still has.
      int heaviest = 5 * training.rows().numClasses();
      return training.foldedRowsOf(
          set, copies -> Math.max(Math.min(copies, 2), (copies - 1) / heaviest + 1));
    }
    return training.rowsOf(set);
  }

  /** Whether C4.5 only ever adds whole weights, and compares no number of labels with its rows. */
  private static boolean isPlain(LocalSet set, Instances rows) {
    return IntStream.range(0, rows.numAttributes())
            .allMatch(index -> index == rows.classIndex() || rows.attribute(index).isNumeric())
        && IntStream.range(0, set.selected())
            .mapToObj(selection -> rows.get(set.row(selection)))
            .allMatch(row -> row.weight() == 1 && !row.hasMissingValue());
  }

  /** Whether rows of one class always give that class probability 1. */
  boolean isCertainOfSoleClass() {
    return known == Known.TREE_OR_RULES || known == Known.SMO;
  }

  /** Whether predicting leaves a model as it was, so that it can serve different queries. */
  boolean forgetsQueries() {
    return known != Known.NONE;
  }

  /** These change with each query, and their training only copies references. */
  boolean isQuickerToTrainThanCopy() {
    return onlyStoresRows;
  }

  /** Spares a copy of the learner needless work on so many rows. */
  void prepare(Classifier copy, int rows) {
    if (known != Known.NONE) {
      // They take any rows under a header that passed the check.
      ((AbstractClassifier) copy).setDoNotCheckCapabilities(true);
    }
    if (known == Known.SMO) {
      ((CachedKernel) ((SMO) copy).getKernel())
          .setCacheSize(rows <= FULL_MATRIX_ROWS ? FULL_MATRIX : DEFAULT_CACHE);
    }
  }
}
