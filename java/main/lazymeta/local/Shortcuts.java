package lazymeta.local;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import lazymeta.core.LocalSet;
import lazymeta.data.TrainingSet;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.bayes.NaiveBayesMultinomial;
import weka.classifiers.functions.SMO;
import weka.classifiers.lazy.IBk;
import weka.classifiers.lazy.LWL;
import weka.classifiers.rules.PART;
import weka.classifiers.trees.J48;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * All that is known of particular learners. Each shortcut holds for the exact class with its
 * default options, and {@code ShortcutsTest} shows that it leaves the distribution unchanged.
 */
final class Shortcuts {
  private enum Known {
    NAIVE_BAYES,
    MULTINOMIAL_BAYES,
    TREE,
    RULES,
    SMO,
    NONE
  }

  private static final Map<Class<?>, Known> CLASSES =
      Map.of(
          NaiveBayes.class, Known.NAIVE_BAYES,
          NaiveBayesMultinomial.class, Known.MULTINOMIAL_BAYES,
          J48.class, Known.TREE,
          PART.class, Known.RULES,
          SMO.class, Known.SMO);

  /**
   * The default command line of each class. It is cached, because building it takes as long as
   * training a local model.
   */
  private static final Map<Class<?>, String> DEFAULTS = new ConcurrentHashMap<>();

  private static final int FEW_ROWS = 2000;
  private static final int FEW_ATTRIBUTES = 100;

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

  /** A local set's rows. Copies are merged into weights where that cannot change the model. */
  Instances rowsOf(LocalSet set, TrainingSet training) {
    if (isC45() && set.entries() > set.selected() && addsWholeWeights(set, training.rows())) {
      // Integer weights add up exactly, in any order. C4.5 looks only at weights, with two
      // exceptions: to split, a node needs 4 rows, and one row for every 5 units of weight per
      // class. We keep enough pieces of each row that these two tests still pass.
      int heaviest = 5 * training.rows().numClasses();
      Instances folded =
          training.foldedRowsOf(
              set, copies -> Math.max(Math.min(copies, 2), (copies - 1) / heaviest + 1));
      if (judgesLabelsAlike(folded, set.entries())) {
        return folded;
      }
    }
    return training.rowsOf(set);
  }

  private boolean isC45() {
    return known == Known.TREE || known == Known.RULES;
  }

  /** C4.5 splits a row with a missing value into fractions, whose sum depends on their order. */
  private static boolean addsWholeWeights(LocalSet set, Instances rows) {
    return IntStream.range(0, set.selected())
        .mapToObj(selection -> rows.get(set.row(selection)))
        .allMatch(row -> row.weight() == 1 && !row.hasMissingValue());
  }

  /**
   * C4.5 treats an attribute differently if it has at least 0.3 labels for each row, so merging
   * rows must not cross that limit.
   */
  private static boolean judgesLabelsAlike(Instances folded, int copies) {
    return IntStream.range(0, folded.numAttributes())
        .filter(index -> index != folded.classIndex())
        .map(index -> folded.attribute(index).numValues())
        .allMatch(
            labels -> Utils.sm(labels, 0.3 * folded.size()) == Utils.sm(labels, 0.3 * copies));
  }

  /**
   * An untrained model that gives the learner's answer for just this query, but faster. If the
   * local set {@code recurs}, PART is better trained whole and cached.
   */
  Optional<Classifier> forOneQuery(Instance query, boolean recurs) {
    if (known == Known.MULTINOMIAL_BAYES) {
      return Optional.of(new BayesForOneQuery(query));
    }
    return known == Known.RULES && !recurs
        ? Optional.of(new RulesForOneQuery(query))
        : Optional.empty();
  }

  /** Whether training on any subset of these rows is certain to be very quick. */
  boolean isBriefOn(Instances rows) {
    return known != Known.NONE && rows.size() <= FEW_ROWS && rows.numAttributes() <= FEW_ATTRIBUTES;
  }

  /** Whether a weight gives the model that copies give, though only up to rounding or tolerance. */
  boolean weighsLikeCopies() {
    return known != Known.NONE && !isC45();
  }

  /** Whether rows of one class always give that class probability 1. */
  boolean isCertainOfSoleClass() {
    return isC45() || known == Known.SMO;
  }

  /** Whether predicting leaves a model as it was, so that it can serve different queries. */
  boolean forgetsQueries() {
    return known != Known.NONE;
  }

  /**
   * True for IBk and LWL. They change with each query, and training them only copies references.
   */
  boolean isQuickerToTrainThanCopy() {
    return onlyStoresRows;
  }

  /** Sets up a copy of the learner to skip needless work. */
  void prepare(Classifier copy) {
    if (known != Known.NONE) {
      // These learners accept any rows once the header has passed the check at build time.
      ((AbstractClassifier) copy).setDoNotCheckCapabilities(true);
    }
    if (known == Known.SMO) {
      ((SMO) copy).setKernel(new RememberingKernel());
    }
  }
}
