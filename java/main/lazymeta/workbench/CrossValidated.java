package lazymeta.workbench;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import lazymeta.core.Columns;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Outline;
import lazymeta.model.Explainable;
import lazymeta.work.Workers;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Held-out answers of a scheme that keeps none of its own. It is built anew for each fold, so that
 * its tuning too is blind to the hidden rows.
 */
final class CrossValidated {
  private static final int MOST_FOLDS = 5;
  private static final int MOST_ROWS = 1000;

  final Columns.HeldOut rows;
  final List<Outline> answers;

  CrossValidated(Explainable model, Classifier built) throws Exception {
    TrainingSet training = model.training();
    double share = Math.min(1, (double) MOST_ROWS / Math.max(1, training.rows().size()));
    rows = model.heldOut((int) Math.ceil(share * MOST_FOLDS), share, MOST_ROWS);
    answers = Arrays.asList(new Outline[rows.rows.length]);
    AbstractClassifier scheme = (AbstractClassifier) AbstractClassifier.makeCopy(built);
    for (int[] hidden : rows.hidden) {
      IntPredicate isHidden = place -> Arrays.binarySearch(hidden, place) >= 0;
      int[] asked =
          IntStream.range(0, answers.size())
              .filter(index -> isHidden.test(rows.rows[index]))
              .toArray();
      if (asked.length > 0) {
        Workers.checkStop();
        scheme.buildClassifier(
            rowsAt(training, IntStream.range(0, training.rows().size()).filter(isHidden.negate())));
        Instances queries = rowsAt(training, IntStream.of(asked).map(index -> rows.rows[index]));
        queries.forEach(Instance::setClassMissing);
        double[][] found = scheme.distributionsForInstances(queries);
        IntStream.range(0, asked.length)
            .forEach(index -> answers.set(asked[index], new Outline(found[index], List.of())));
      }
    }
  }

  private static Instances rowsAt(TrainingSet training, IntStream places) {
    Instances rows = training.headerWithTexts();
    places.forEach(place -> rows.add(training.asGiven(place)));
    return rows;
  }
}
