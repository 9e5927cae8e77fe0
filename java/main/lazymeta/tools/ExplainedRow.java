package lazymeta.tools;

import java.util.List;
import java.util.Map;
import lazymeta.engine.Assessment;
import lazymeta.engine.Explanation;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import weka.classifiers.Classifier;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.gui.Logger;

/** A row of the user's data, with the explanation of its prediction. */
public final class ExplainedRow {
  private final SavedModel model;
  private final int number;
  private final boolean leftOut;
  private final Instance query;
  private final Map<String, String> unseen;
  private final Explanation explanation;
  private final Assessment assessment;
  private final Attribute classAttribute;
  private final double decision;
  private Object actual;
  private String id;

  private ExplainedRow(
      SavedModel model, Instance given, Map<String, String> unseen, int number, boolean leftOut)
      throws Exception {
    this.model = model;
    this.number = number;
    this.leftOut = leftOut;
    this.unseen = unseen;
    Subject subject = model.subject();
    query = subject.inward(given);
    explanation = subject.explain(query);
    try (Progress progress = new Reporter("LazyExplain").progress("explaining", 0)) {
      assessment = subject.assess(List.of(query), index -> unseen.keySet(), progress).get(0);
    }
    classAttribute = explanation.header().classAttribute();
    decision = subject.decision(query, explanation.distribution());
  }

  /**
   * Explains a row, counted from 1, by a copy of the scheme that is trained on all other rows.
   * Progress goes to the log, or to the terminal if that is null.
   */
  public static ExplainedRow leftOut(Classifier scheme, Instances data, int number, Logger log)
      throws Exception {
    Instances others = without(data, number);
    return leftOut(
        new SavedModel(
            Subject.build(Subject.check(scheme, "The chosen scheme"), others, log),
            others,
            RowIds.NUMBERS),
        data,
        number);
  }

  /** The data with one row's class hidden. Unlike deleting it, that keeps the others' numbers. */
  static Instances without(Instances data, int number) {
    Instances others = new Instances(data);
    others.get(number - 1).setClassMissing();
    return others;
  }

  static ExplainedRow leftOut(SavedModel model, Instances data, int number) throws Exception {
    Instance query = (Instance) data.get(number - 1).copy();
    query.setClassMissing();
    ExplainedRow row = new ExplainedRow(model, query, Map.of(), number, true);
    row.actual = PlainText.decode(data.classAttribute(), data.get(number - 1).classValue());
    row.id = model.ids().areNumbers() ? null : model.ids().of(number);
    return row;
  }

  /** Explains the current row of a test file. */
  static ExplainedRow current(SavedModel model, Table table, int number, String idName)
      throws Exception {
    NewRow read = model.reader(table).call();
    ExplainedRow row = new ExplainedRow(model, read.query, read.unseen, number, false);
    int classColumn = table.names().indexOf(row.classAttribute.name());
    if (classColumn >= 0 && table.text(classColumn) != null) {
      row.actual =
          row.classAttribute.isNominal()
              ? table.text(classColumn)
              : PlainText.decode(
                  row.classAttribute, table.quantity(classColumn, row.classAttribute));
    }
    row.id = table.names().contains(idName) ? table.text(table.names().indexOf(idName)) : null;
    return row;
  }

  /** Which row it is. */
  String title() {
    return "Row "
        + number
        + (id == null ? "" : " (" + PlainText.line(id) + ")")
        + (leftOut ? ", left out of training" : " of the test data");
  }

  /** Null without a column of IDs. */
  String id() {
    return id;
  }

  RowIds ids() {
    return model.ids();
  }

  Assessment assessment() {
    return assessment;
  }

  /** The class value that the scheme picks, which costs may make another than the likeliest. */
  double decision() {
    return decision;
  }

  /** Each label's share of the training rows, or their mean class. */
  double[] prior() {
    return model.subject().training().prior();
  }

  /** Its value as text, also where that is a label that training never saw. */
  String valueOf(Attribute attribute) {
    return PlainText.line(
        unseen.getOrDefault(
            attribute.name(), PlainText.value(attribute, query.value(attribute.index()))));
  }

  /** The row's number in its data, from 1. */
  public int number() {
    return number;
  }

  /** A case's number in the user's data, from 1; 0 if a filter made it up. */
  public int numberOf(Explanation.Neighbour neighbour) {
    return ids().numberOf(neighbour);
  }

  /** The answer, its reasons and its cases, in words. */
  public String summary() {
    return new SummaryText(this).toString();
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
