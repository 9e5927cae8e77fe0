package lazymeta.tools;

import lazymeta.LazyClassifier;
import lazymeta.engine.Explanation;
import weka.classifiers.AbstractClassifier;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.gui.Logger;

/** A row of the user's data, with the explanation of its prediction. */
public final class ExplainedRow {
  private final int number;
  private final boolean leftOut;
  private final Explanation explanation;
  private final Attribute classAttribute;
  private final Object actual;

  /** Explains {@code query}, which stands for row {@code number} of the data, from 1. */
  ExplainedRow(LazyClassifier model, Instance query, Instances data, int number, boolean leftOut)
      throws Exception {
    this.number = number;
    this.leftOut = leftOut;
    explanation = model.explain(query);
    classAttribute = explanation.header().classAttribute();
    Attribute given = data.attribute(classAttribute.name());
    actual = given == null ? null : PlainText.decode(given, data.get(number - 1).value(given));
  }

  /**
   * Explains a row, counted from 1, by a copy of the scheme that is trained on all other rows.
   * Progress goes to the log, or to the terminal if that is null.
   */
  public static ExplainedRow leftOut(LazyClassifier scheme, Instances data, int number, Logger log)
      throws Exception {
    Instances others = new Instances(data);
    // Unlike deleting the row, this keeps the numbers of those after it.
    others.get(number - 1).setWeight(0);
    LazyClassifier model = (LazyClassifier) AbstractClassifier.makeCopy(scheme);
    model.setLog(log);
    model.buildClassifier(others);
    return new ExplainedRow(model, data.get(number - 1), data, number, true);
  }

  /** The row's number in its data, from 1. */
  public int number() {
    return number;
  }

  /** The cases and models behind the prediction. */
  public Explanation explanation() {
    return explanation;
  }

  /** The class of the training data. */
  public Attribute classAttribute() {
    return classAttribute;
  }

  boolean isLeftOut() {
    return leftOut;
  }

  /** The row's own class as {@link PlainText#decode} gives it. Training may never have seen it. */
  Object actual() {
    return actual;
  }

  /** The class value that a distribution stands for, or NaN if it favours none. */
  public double predicted(double[] distribution) {
    if (classAttribute.isNumeric()) {
      return distribution[0];
    }
    int best = Utils.maxIndex(distribution);
    return distribution[best] > 0 ? best : Utils.missingValue();
  }
}
