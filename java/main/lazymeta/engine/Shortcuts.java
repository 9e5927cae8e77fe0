package lazymeta.engine;

import java.util.Arrays;
import java.util.List;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.functions.SMO;
import weka.classifiers.functions.supportVector.CachedKernel;
import weka.classifiers.lazy.IBk;
import weka.classifiers.lazy.LWL;
import weka.classifiers.rules.PART;
import weka.classifiers.trees.J48;

/**
 * All that the engine knows of particular learners. Each shortcut holds for the exact class with
 * its default options, and {@code ShortcutsTest} shows that it leaves the distribution unchanged.
 */
final class Shortcuts {
  private enum Known {
    NAIVE_BAYES,
    TREE_OR_RULES,
    SMO,
    NONE
  }

  /** Up to this many rows, SMO is quickest with its whole kernel matrix. */
  private static final int FULL_MATRIX_ROWS = 150;

  private final Known known;
  private final boolean remembersQueries;

  Shortcuts(Classifier learner) {
    known = identify(learner);
    remembersQueries = List.of(IBk.class, LWL.class).contains(learner.getClass());
  }

  private static Known identify(Classifier learner) {
    if (isDefault(learner, new NaiveBayes())) {
      return Known.NAIVE_BAYES;
    }
    if (isDefault(learner, new J48()) || isDefault(learner, new PART())) {
      return Known.TREE_OR_RULES;
    }
    return learner instanceof SMO && isDefault(learner, new SMO()) ? Known.SMO : Known.NONE;
  }

  private static boolean isDefault(Classifier learner, AbstractClassifier model) {
    return learner.getClass() == model.getClass()
        && Arrays.equals(((AbstractClassifier) learner).getOptions(), model.getOptions());
  }

  /** Whether a row of weight n trains the same model as n copies of it. */
  boolean weightsEqualCopies() {
    return known == Known.NAIVE_BAYES;
  }

  /** Whether rows of one class always give that class probability 1. */
  boolean isCertainOfSoleClass() {
    return known == Known.TREE_OR_RULES || known == Known.SMO;
  }

  /** Whether predicting leaves a model as it was, so that it can serve different queries. */
  boolean forgetsQueries() {
    return known != Known.NONE;
  }

  /** These widen their ranges with each query, so one model must never answer two. */
  boolean remembersQueries() {
    return remembersQueries;
  }

  /** Spares a copy of the learner needless work on so many rows. */
  void prepare(Classifier copy, int rows) {
    if (known != Known.NONE) {
      // They take any rows under a header that passed the check.
      ((AbstractClassifier) copy).setDoNotCheckCapabilities(true);
    }
    if (known == Known.SMO) {
      // The default allocates 16 MB for each pair of classes. 0 is a full matrix, and -1 no cache.
      ((CachedKernel) ((SMO) copy).getKernel()).setCacheSize(rows <= FULL_MATRIX_ROWS ? 0 : -1);
    }
  }
}
