package lazymeta.workbench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import lazymeta.core.Outcomes;
import lazymeta.engine.Assessment;
import lazymeta.engine.Policy;

/**
 * What is kept of some scored rows to judge them by. Its memory is bounded, whatever their number.
 */
public final class Tally {
  /** Beyond this many numbers in their answers, a random sample of the rows is judged. */
  private static final int MOST_NUMBERS = 1 << 20;

  /** The sample of whole rows has about this many values, within these numbers of rows. */
  private static final int SAMPLE_VALUES = 1 << 19;

  private static final int LEAST_SAMPLE = 200;
  private static final int MOST_SAMPLE = 5000;
  private static final int MOST_UNUSUAL = 10;

  private final Subject subject;
  private final Policy policy;
  private final Random random = new Random(1);
  private final double judgedShare;
  private final double sampledShare;
  private final Outcomes outcomes = new Outcomes();
  private final List<ListedRow> sample = new ArrayList<>();
  private final List<ScoredRow> mostUnusual = new ArrayList<>();
  private int rows;
  private int unusual;

  /** For so many rows. */
  public Tally(Subject subject, Policy policy, int size) {
    this.subject = subject;
    this.policy = policy;
    judgedShare = MOST_NUMBERS / (subject.training().rows().numClasses() + 5.0) / size;
    sampledShare = (double) sampleSize(subject) / size;
  }

  static int sampleSize(Subject subject) {
    int width = subject.training().rows().numAttributes();
    return Math.clamp(SAMPLE_VALUES / width, LEAST_SAMPLE, MOST_SAMPLE);
  }

  public void add(ScoredRow scored) {
    rows++;
    double draw = random.nextDouble();
    double actual = scored.row.classValue();
    if (draw < judgedShare && !Double.isNaN(actual)) {
      Assessment own = scored.assessment;
      outcomes.add(
          actual, scored.decision, 1, scored.row.cluster, own.covers(actual), own.distribution());
    }
    if (draw < sampledShare) {
      sample.add(scored.row);
    }
    if (scored.isUnusual()) {
      unusual++;
      mostUnusual.add(scored);
      mostUnusual.sort(Comparator.comparingDouble(each -> -each.assessment.unusualness()));
      mostUnusual.subList(Math.min(MOST_UNUSUAL, mostUnusual.size()), mostUnusual.size()).clear();
    }
  }

  public int rows() {
    return rows;
  }

  /** The number of rows that deserve a warning. */
  public int unusual() {
    return unusual;
  }

  /** The first few of those. */
  public List<ScoredRow> mostUnusual() {
    return mostUnusual;
  }

  /** A random sample of the rows. */
  List<ListedRow> sample() {
    return sample;
  }

  /** Empty if no row has a class. */
  public Optional<Trial> trial() {
    String kind = judgedShare < 1 ? "new rows, drawn at random" : "new rows";
    return outcomes.isEmpty()
        ? Optional.empty()
        : Optional.of(new Trial(subject, policy, outcomes, kind));
  }

  /** The model's validation for rows like these. */
  public Trial validation() throws Exception {
    return Trial.validating(subject, policy, sample.stream().map(ListedRow::values).toList());
  }
}
