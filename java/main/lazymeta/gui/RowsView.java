package lazymeta.gui;

import java.awt.BorderLayout;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import lazymeta.engine.Policy;
import lazymeta.render.QualityText;
import lazymeta.render.ScoreSheet;
import lazymeta.report.PlainText;
import lazymeta.workbench.ListedRow;
import lazymeta.workbench.RowList;
import lazymeta.workbench.ScoredRow;
import lazymeta.workbench.Subject;
import lazymeta.workbench.Tally;
import lazymeta.workbench.Workbench;
import weka.core.Instances;
import weka.gui.Logger;

/** The list of rows, of the training data or of a file, which fills in as a model scores them. */
final class RowsView extends JPanel {
  private static final long serialVersionUID = 1L;

  private final Jobs jobs;
  private final RowsTable table;
  private final JTextArea status = Widgets.status("rowsStatus");
  private final JButton training =
      Widgets.button(
          "Training rows",
          "Lists the training data, each row left out of its own prediction",
          this::listTraining);
  private final JButton open =
      Widgets.button(
          "New rows...",
          "Lists the rows of a CSV or ARFF file",
          () -> Dialogs.open(this, "Rows to score").ifPresent(this::open));
  private final JButton export =
      Widgets.button(
          "Export...",
          "Writes the rows that are shown as CSV, with their columns, reasons and cases",
          () -> Dialogs.save(this, "scored.csv").ifPresent(this::export));

  private final transient Runnable onSelection;
  private final transient Consumer<Tally> onNewRows;
  private transient Workbench bench;
  private transient Policy policy;
  private transient RowList list;

  /** Null until they are known. */
  private transient List<ScoredRow> scores;

  private double[] suspicion;
  private String title;
  private String summary;

  /** Makes a list of a model. */
  private interface Source {
    RowList of(Workbench bench, Logger log) throws Exception;
  }

  /**
   * {@code onNewRows} gets the scored rows of a file, or none while the training rows are listed.
   */
  RowsView(Jobs jobs, Runnable onSelection, Consumer<Tally> onNewRows) {
    super(new BorderLayout());
    this.jobs = jobs;
    this.onSelection = onSelection;
    this.onNewRows = onNewRows;
    table = new RowsTable(onSelection, this::showStatus);
    Stream.of(training, open, export).forEach(button -> button.setEnabled(false));
    add(Widgets.stack(Widgets.line(training, open, export), table.filter()), BorderLayout.NORTH);
    add(table);
    add(status, BorderLayout.SOUTH);
  }

  /** Shows data that has no model yet. */
  void showData(Instances data, int selected) {
    bench = null;
    list = null;
    scores = null;
    Stream.of(training, open, export).forEach(button -> button.setEnabled(false));
    table.showNew(ScoreTable.of(data), selected - 1);
    title = "";
    summary = data.size() + " rows. Press Build, or click a row.";
    showStatus();
  }

  /** Lists a model's training rows. */
  void showModel(Workbench model, Policy chosen) {
    bench = model;
    policy = chosen;
    training.setEnabled(true);
    open.setEnabled(true);
    listTraining();
  }

  /** Decides the listed rows anew. */
  void setPolicy(Policy chosen) {
    policy = chosen;
    if (scores != null) {
      showScores(scores);
    }
  }

  private void listTraining() {
    list((model, log) -> model.trainingRows(), "Training data");
  }

  /** Lists the rows of a file. */
  void open(File file) {
    list(
        (model, log) -> model.rowsOf(file.getPath(), note -> log.logMessage(PlainText.line(note))),
        file.getName());
  }

  private void list(Source source, String name) {
    Workbench model = bench;
    status.setText("Reading...");
    jobs.start(
        Jobs.Kind.LIST,
        job -> source.of(model, job),
        rows -> {
          int selected = model.hasOwnRows() || list != null ? 0 : selectedInData();
          jobs.cancel(Jobs.Kind.DECISIONS);
          list = rows;
          scores = null;
          suspicion = null;
          title = PlainText.line(name) + ": ";
          export.setEnabled(true);
          int index =
              IntStream.range(0, rows.rows().size())
                  .filter(row -> rows.rows().get(row).number() == selected)
                  .findFirst()
                  .orElse(-1);
          table.showNew(ScoreTable.of(rows, null, policy, null), index);
          score(rows);
          onSelection.run();
        },
        status::setText);
  }

  private void score(RowList rows) {
    summary = "scoring...";
    showStatus();
    Policy chosen = policy;
    jobs.start(
        Jobs.Kind.LIST,
        job -> rows.score(IntStream.range(0, rows.rows().size()), chosen, false, job),
        scored -> {
          showScores(scored);
          jobs.start(
              Jobs.Kind.LIST,
              job -> rows.suspicion(),
              found -> {
                suspicion = found;
                table.update(ScoreTable.of(rows, scores, policy, suspicion));
              },
              status::setText);
        },
        status::setText);
  }

  private void showScores(List<ScoredRow> scored) {
    scores = scored;
    RowList rows = list;
    Policy chosen = policy;
    Subject subject = rows.model().subject();
    Tally tally = new Tally(subject, chosen, scored.size());
    jobs.start(
        Jobs.Kind.DECISIONS,
        job -> {
          List<ScoredRow> decided = rows.decide(scored, chosen);
          decided.forEach(tally::add);
          return Map.entry(
              decided,
              tally.trial().map(trial -> new QualityText(trial).brief() + ", ").orElse(""));
        },
        result -> {
          scores = result.getKey();
          summary = scores.size() + " rows, " + result.getValue() + tally.unusual() + " unusual";
          table.update(ScoreTable.of(rows, scores, chosen, suspicion));
          showStatus();
          onNewRows.accept(
              rows.rows().stream().anyMatch(ListedRow::isNew)
                  ? tally
                  : new Tally(subject, chosen, 0));
        },
        status::setText);
  }

  private void showStatus() {
    int shown = table.shown().length;
    boolean isNarrowed = list != null && shown < list.rows().size();
    status.setText(
        title + (isNarrowed ? shown + " shown of " : "") + Objects.toString(summary, ""));
  }

  /** Writes the rows that are shown, in their order. */
  void export(File file) {
    RowList rows = list;
    Policy chosen = policy;
    int[] order = table.shown();
    status.setText("Exporting...");
    jobs.start(
        Jobs.Kind.EXPORT,
        job -> {
          ScoreSheet.export(rows, chosen, file.getPath(), order, job);
          return "Wrote " + order.length + " rows to " + PlainText.line(file.getName()) + ".";
        },
        status::setText,
        status::setText);
  }

  /** The selected row's number in the Explorer's data, or 0 if it is not from that data. */
  int selectedInData() {
    return selected()
        .map(row -> row.isNew() || bench.hasOwnRows() ? 0 : row.number())
        .orElse(table.selectedIndex() + 1);
  }

  /** The selected row, once a model has listed it. */
  Optional<ListedRow> selected() {
    return list == null || table.selectedIndex() < 0
        ? Optional.empty()
        : Optional.of(list.rows().get(table.selectedIndex()));
  }

  /** The listed rows, once there is a model. */
  RowList listed() {
    return list;
  }

  void clearSelection() {
    table.clearSelection();
  }
}
