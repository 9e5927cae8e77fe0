package lazymeta.workbench;

import lazymeta.engine.Assessment;
import lazymeta.engine.Explanation;
import lazymeta.engine.Policy;
import lazymeta.files.RowIds;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import weka.core.Attribute;
import weka.core.Utils;

/** A row of the user's data, with the explanation of its prediction. */
public final class ExplainedRow {
  private final SavedModel model;
  private final ListedRow row;
  private final Policy policy;
  private final Explanation explanation;
  private final Assessment assessment;
  private final double decision;

  public ExplainedRow(SavedModel model, ListedRow row, Policy policy) throws Exception {
    this.policy = policy;
    this.model = model;
    this.row = row;
    Subject subject = model.subject();
    explanation = subject.explain(row.query);
    try (Progress progress = new Reporter("LazyExplain").progress("explaining", 0)) {
      assessment =
          subject
              .assessments(policy)
              .of(row.query, index -> row.unseen.keySet(), true, progress)
              .get(0);
    }
    decision = subject.decision(row.values(), explanation.distribution(), policy);
  }

  /** The row itself. */
  public ListedRow listed() {
    return row;
  }

  public SavedModel model() {
    return model;
  }

  public Policy policy() {
    return policy;
  }

  public RowIds ids() {
    return model.ids();
  }

  /** How sure the answer is, its reasons and its weightiest cases. */
  public Assessment assessment() {
    return assessment;
  }

  /** The predicted class value. With costs, it may differ from the most likely label. */
  public double decision() {
    return decision;
  }

  /** Each label's share of the training rows, or their mean class. */
  public double[] prior() {
    return model.subject().training().prior();
  }

  /** A case's number in the user's data, from 1; 0 if a filter made it up. */
  public int numberOf(Explanation.Neighbour neighbour) {
    return ids().numberOf(neighbour);
  }

  /** The cases and models behind the prediction. */
  public Explanation explanation() {
    return explanation;
  }

  /** The class of the training data. */
  public Attribute classAttribute() {
    return explanation.header().classAttribute();
  }

  /** The class value that a distribution predicts, or NaN if it is all zeros. */
  public double predicted(double[] distribution) {
    if (classAttribute().isNumeric()) {
      return distribution[0];
    }
    int best = Utils.maxIndex(distribution);
    return distribution[best] > 0 ? best : Utils.missingValue();
  }
}
