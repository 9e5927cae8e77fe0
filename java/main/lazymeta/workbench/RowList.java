package lazymeta.workbench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lazymeta.core.Blend;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Policy;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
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

  public SavedModel model() {
    return model;
  }

  /** Whether any row has a class. */
  public boolean hasClass() {
    return rows.stream().anyMatch(row -> row.actual() != null);
  }

  /** Scores the rows at these indices. Progress goes to the log. */
  public List<ScoredRow> score(IntStream indices, Policy policy, boolean withReasons, Logger log)
      throws Exception {
    List<ListedRow> some = indices.mapToObj(rows::get).toList();
    Reporter reporter = new Reporter("Lazy");
    reporter.setLog(log);
    try (Progress progress = reporter.progress("scoring", some.size())) {
      return ScoredRow.all(model.subject(), policy, some, withReasons, progress);
    }
  }

  /** The same answers, decided by another threshold. */
  public List<ScoredRow> decide(List<ScoredRow> scored, Policy policy) throws Exception {
    List<ScoredRow> anew = new ArrayList<>();
    for (ScoredRow each : scored) {
      anew.add(new ScoredRow(each.row, each.assessment, model.subject(), policy));
    }
    return anew;
  }

  /** The indices of the rows that the model was trained on, or else of the others. */
  private int[] those(boolean leftOut) {
    return IntStream.range(0, rows.size())
        .filter(row -> rows.get(row).isLearned() == leftOut)
        .toArray();
  }

  /** For each row its suspicion, as LazyClean gives it; NaN where it has no class. */
  public double[] suspicion() throws Exception {
    TrainingSet training = model.subject().training();
    Blend judge = model.subject().model().judge();
    double[] all = new double[rows.size()];
    Arrays.fill(all, Double.NaN);
    int[] learned = those(true);
    if (learned.length > 0) {
      double[] byPlace = judge.suspicion();
      Arrays.stream(learned).forEach(row -> all[row] = byPlace[rows.get(row).place()]);
    }
    double end =
        model.subject().target().isNominal()
            ? model.subject().target().numValues()
            : Double.MAX_VALUE;
    int[] others =
        Arrays.stream(those(false)).filter(row -> rows.get(row).classValue() < end).toArray();
    if (others.length > 0) {
      List<Instance> classed = new ArrayList<>();
      for (int row : others) {
        classed.add(training.masked(training.inputsOf(rows.get(row).values())));
        classed.getLast().setClassValue(rows.get(row).classValue());
      }
      double[] found = judge.suspicion(classed);
      IntStream.range(0, others.length).forEach(index -> all[others[index]] = found[index]);
    }
    return all;
  }

  /** The files that the rows and the model came from. */
  public List<String> sources() {
    return sources;
  }
}
