package lazymeta.workbench;

import java.util.List;
import java.util.Optional;
import lazymeta.core.Columns;
import lazymeta.core.Outcomes;
import lazymeta.core.Quality;
import lazymeta.engine.Outline;
import lazymeta.engine.Policy;
import weka.core.Attribute;
import weka.core.Instance;

/** A model's quality on some rows whose class is known, with what it takes to put that in words. */
public final class Trial {
  private static final int LEAST_ROWS = 100;
  private static final int LEAST_RARE_ROWS = 10;

  public final Quality quality;
  public final Attribute target;
  public final Policy policy;

  /** The answer that knows nothing of a row: each label's share in training, or the mean. */
  public final double[] trivial;

  /** The label of the curves and thresholds: the policy's, or else the rarest. */
  public final int positive;

  /** Such as "new rows". */
  public final String kindOfRows;

  Trial(Subject subject, Policy policy, Outcomes outcomes, String kindOfRows) {
    this.policy = policy;
    this.kindOfRows = kindOfRows;
    target = subject.target();
    trivial = subject.training().prior();
    positive =
        target.isNumeric() || policy.positive != Policy.NONE
            ? policy.positive
            : Policy.rarest(trivial);
    quality = outcomes.judge(trivial, positive, policy.threshold);
  }

  /** On training rows that were held out. They stand for new rows {@code like} these. */
  public static Trial validating(Subject subject, Policy policy, List<Instance> like)
      throws Exception {
    Columns.HeldOut held = new Columns.HeldOut();
    List<Outline> answers = subject.model().validated(like, policy.confidence, held);
    if (answers.isEmpty()) {
      CrossValidated own = subject.crossValidated();
      held = own.rows;
      answers = own.answers;
    }
    Outcomes outcomes = new Outcomes();
    for (int index = 0; index < answers.size(); index++) {
      Instance row = subject.training().asGiven(held.rows[index]);
      double[] answer = answers.get(index).distribution();
      outcomes.add(
          row.classValue(),
          subject.decision(row, answer, policy),
          held.weights[index],
          held.clusters[index],
          answers.get(index).covers(row.classValue()),
          answer);
    }
    String caveat = subject.hasSupervisedFilter() ? ", which its filter has seen" : "";
    return new Trial(subject, policy, outcomes, "held-out training rows" + caveat);
  }

  /** The trial that says most about some new rows: their own, unless it is too small to tell. */
  public static Trial decisive(Trial validation, Optional<Trial> onNewRows) {
    return onNewRows.filter(Trial::isTelling).orElse(validation);
  }

  /** Whether it has enough rows, also of the positive label, to do without validation. */
  public boolean isTelling() {
    return quality.rows >= LEAST_ROWS
        && (trivial.length != 2
            || quality.labels.stream()
                    .filter(each -> each.share * quality.rows >= LEAST_RARE_ROWS)
                    .count()
                == 2);
  }
}
