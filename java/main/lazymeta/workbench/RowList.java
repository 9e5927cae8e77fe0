package lazymeta.workbench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lazymeta.core.Blend;
import lazymeta.core.QueryRows;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Assessment;
import lazymeta.files.RowIds;
import lazymeta.model.Assessments;
import lazymeta.model.BlendModel;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import weka.core.Attribute;
import weka.core.Instance;
import weka.gui.Logger;

/** The rows of the training data or of a file, with what a model says of them. */
public final class RowList {
  private final SavedModel model;
  private final String idName;
  private final List<String> columns;
  private final List<ListedRow> rows;

  private final List<String> sources;

  RowList(
      SavedModel model,
      String idName,
      List<String> columns,
      List<ListedRow> rows,
      List<String> sources) {
    this.model = model;
    this.idName = idName;
    this.columns = columns;
    this.rows = rows;
    this.sources = sources;
  }

  /** The rows, in the order of their data. */
  public List<ListedRow> rows() {
    return rows;
  }

  /** What names the rows: a column, or "row". */
  public String idName() {
    return idName;
  }

  /** The user's columns, apart from the class and the ID. */
  public List<String> columns() {
    return columns;
  }

  /** The class that the model predicts. */
  public Attribute classAttribute() {
    return model.subject().training().schema().header().classAttribute();
  }

  /** The predicted class value. With costs, it may differ from the most likely label. */
  public double decision(int row, Assessment assessment) throws Exception {
    return model.subject().decision(rows.get(row).values(), assessment.distribution());
  }

  /** An assessment of each row. Progress goes to the log. */
  public List<Assessment> assess(Logger log) throws Exception {
    Assessments assessments = new Assessments(model.subject().model());
    Reporter reporter = new Reporter("Lazy");
    reporter.setLog(log);
    Assessment[] all = new Assessment[rows.size()];
    try (Progress progress = reporter.progress("scoring", rows.size())) {
      for (boolean leftOut : new boolean[] {true, false}) {
        int[] some = those(leftOut);
        List<Instance> values =
            Arrays.stream(some)
                .mapToObj(row -> rows.get(row).values())
                .collect(Collectors.toList());
        QueryRows queries =
            leftOut
                ? QueryRows.leftOut(values, Arrays.stream(some).map(this::place).toArray())
                : QueryRows.of(values);
        IntFunction<Collection<String>> unseen = index -> rows.get(some[index]).unseen.keySet();
        List<Assessment> found = assessments.of(queries, unseen, progress);
        IntStream.range(0, some.length).forEach(index -> all[some[index]] = found.get(index));
      }
    }
    return List.of(all);
  }

  private int place(int row) {
    return rows.get(row).place();
  }

  /** The indices of the rows that the model was trained on, or else of the others. */
  private int[] those(boolean leftOut) {
    return IntStream.range(0, rows.size())
        .filter(row -> (place(row) != QueryRows.NEW) == leftOut)
        .toArray();
  }

  /** For each row its suspicion, as LazyClean gives it; NaN where it has no class. */
  public double[] suspicion() throws Exception {
    TrainingSet training = model.subject().training();
    Blend judge = BlendModel.judgeOf(training, 1);
    double[] all = new double[rows.size()];
    Arrays.fill(all, Double.NaN);
    int[] learned = those(true);
    if (learned.length > 0) {
      double[] byPlace = judge.suspicion();
      Arrays.stream(learned).forEach(row -> all[row] = byPlace[place(row)]);
    }
    int[] others =
        Arrays.stream(those(false))
            .filter(row -> !Double.isNaN(rows.get(row).classValue()))
            .toArray();
    if (others.length > 0) {
      List<Instance> classed = new ArrayList<>();
      for (int row : others) {
        classed.add(training.masked(training.inputsOf(rows.get(row).values())));
        classed.get(classed.size() - 1).setClassValue(rows.get(row).classValue());
      }
      double[] found = judge.suspicion(classed);
      IntStream.range(0, others.length).forEach(index -> all[others[index]] = found[index]);
    }
    return all;
  }

  /** What the training rows are called. */
  public RowIds ids() {
    return model.ids();
  }

  /** The files that the rows and the model came from. */
  public List<String> sources() {
    return sources;
  }
}
