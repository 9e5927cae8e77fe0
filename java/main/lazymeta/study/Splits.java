package lazymeta.study;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import lazymeta.data.Rows;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Deals out the folds of repeated cross-validation, one after another, as the Experimenter does. It
 * knows no groups, so the core deals those.
 */
final class Splits {
  /** One fold of one run. */
  static final class Split {
    /** Its index among the folds of all runs, from 0. */
    final int index;

    /** The run and the fold, as they are called in a journal. */
    final String name;

    final Instances training;
    final Instances test;

    private Split(int index, String name, Instances training, Instances test) {
      this.index = index;
      this.name = name;
      this.training = training;
      this.test = test;
    }
  }

  private final StudyData set;
  private final Instances data;
  private final Protocol protocol;
  private final long scorable;
  private int dealt;
  private Random random;
  private Instances shuffled;
  private int[][] foldsOfGroups;

  /** The scorable rows in this run's earlier folds. */
  private long before;

  Splits(StudyData set, Protocol protocol) {
    this.set = set;
    data = set.rows;
    this.protocol = protocol;
    scorable = Protocol.scorable(data).count();
  }

  /**
   * The next fold. Each draws from its run's random generator, so even folds that are already
   * finished must be generated.
   */
  synchronized Split next() throws Exception {
    int folds = protocol.folds();
    int fold = dealt % folds;
    int run = protocol.firstRun() + dealt / folds;
    String name = "run " + run + ", fold " + (fold + 1) + " of " + folds;
    if (fold == 0) {
      random = new Random(run);
      before = 0;
      if (set.hasGroups()) {
        foldsOfGroups = set.foldsOfGroups(folds, run);
      } else {
        shuffled = new Instances(data);
        shuffled.randomize(random);
        shuffled.stratify(folds);
      }
    }
    if (!set.hasGroups()) {
      return new Split(
          dealt++,
          name,
          shuffled.trainCV(folds, fold, random),
          sampled(shuffled.testCV(folds, fold)));
    }
    Instances training = new Instances(data, data.size());
    Instances test = new Instances(data, 0);
    for (int each = 0; each < folds; each++) {
      Arrays.stream(foldsOfGroups[each])
          .mapToObj(data::get)
          .forEach((each == fold ? test : training)::add);
    }
    training.randomize(random);
    return new Split(dealt++, name + " by " + set.group, training, sampled(test));
  }

  /** A fold is sorted by class, so an even spread is stratified. */
  private Instances sampled(Instances test) {
    long most = protocol.scoredRows(data);
    if (most == scorable) {
      return test;
    }
    List<Instance> rows = Protocol.scorable(test).toList();
    long quota = (before + rows.size()) * most / scorable - before * most / scorable;
    before += rows.size();
    Instances sample = new Instances(test, 0);
    Rows.evenlySpaced(rows.size(), (int) quota).mapToObj(rows::get).forEach(sample::add);
    return sample;
  }
}
