package lazymeta.gui;

import java.awt.BorderLayout;
import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.RowSorter;
import javax.swing.table.TableModel;
import lazymeta.render.ScoreSheet;
import lazymeta.report.PlainText;
import lazymeta.workbench.ListedRow;
import lazymeta.workbench.RowList;
import lazymeta.workbench.Workbench;
import weka.core.Instances;
import weka.gui.Logger;

/**
 * The sortable list of rows, of the training data or of a file, which fills in as a model scores
 * them.
 */
final class RowsView extends JPanel {
  private static final long serialVersionUID = 1L;

  /** In pixels. Long labels must not push the scores out of sight. */
  private static final int WIDEST_LABEL = 104;

  /** Room for an interval of large numbers. */
  private static final int WIDEST_NUMBER = 200;

  private final Jobs jobs;
  private final JTable table = Widgets.table("rows");
  private final JLabel status = Widgets.label("rowsStatus");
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
          "Writes the list as CSV, with reasons and cases, as LazyPredict does",
          () -> Dialogs.save(this, "scored.csv").ifPresent(this::export));
  private final transient Runnable onSelection;

  private transient Workbench bench;
  private transient RowList list;
  private String title;

  /** True while the table is being refilled. Selection events then do not come from the user. */
  private boolean replacing;

  /** Makes a list of a model. */
  private interface Source {
    RowList of(Workbench bench, Logger log) throws Exception;
  }

  RowsView(Jobs jobs, Runnable onSelection) {
    super(new BorderLayout());
    this.jobs = jobs;
    this.onSelection = onSelection;
    table
        .getSelectionModel()
        .addListSelectionListener(
            event -> {
              if (!event.getValueIsAdjusting() && !replacing) {
                onSelection.run();
              }
            });
    Stream.of(training, open, export).forEach(button -> button.setEnabled(false));
    add(Widgets.line(training, open, export), BorderLayout.NORTH);
    add(new JScrollPane(table));
    add(status, BorderLayout.SOUTH);
  }

  /** Shows data that has no model yet. */
  void showData(Instances data, int selected) {
    bench = null;
    list = null;
    Stream.of(training, open, export).forEach(button -> button.setEnabled(false));
    replace(ScoreTable.of(data), selected - 1, false);
    status.setText(data.size() + " rows. Press Build, or click a row.");
  }

  /** Lists a model's training rows. */
  void showModel(Workbench model) {
    bench = model;
    training.setEnabled(true);
    open.setEnabled(true);
    listTraining();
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
          list = rows;
          title = PlainText.line(name) + ": ";
          export.setEnabled(true);
          int index =
              IntStream.range(0, rows.rows().size())
                  .filter(row -> rows.rows().get(row).number() == selected)
                  .findFirst()
                  .orElse(-1);
          replace(ScoreTable.of(rows, null, null), index, false);
          score(rows);
          onSelection.run();
        },
        this::fail);
  }

  private void fail(String cause) {
    status.setText(cause);
    status.setToolTipText(" " + cause);
  }

  private void score(RowList rows) {
    status.setText(title + "scoring...");
    jobs.start(
        Jobs.Kind.LIST,
        job -> new ListScores(rows, job),
        scores -> {
          replace(ScoreTable.of(rows, scores, null), selectedIndex(), true);
          status.setText(title + scores);
          jobs.start(
              Jobs.Kind.LIST,
              job -> rows.suspicion(),
              suspicion -> replace(ScoreTable.of(rows, scores, suspicion), selectedIndex(), true),
              this::fail);
        },
        this::fail);
  }

  /** With {@code sameRows}, the order that the user chose stays. */
  private void replace(ScoreTable columns, int selected, boolean sameRows) {
    Optional<RowSorter.SortKey> key =
        Stream.ofNullable(table.getRowSorter())
            .filter(sorter -> sameRows)
            .<RowSorter.SortKey>flatMap(sorter -> sorter.getSortKeys().stream())
            .findFirst();
    String sortedBy = key.map(first -> table.getColumnName(first.getColumn())).orElse(null);
    replacing = true;
    table.setRowSorter(null);
    boolean numbers = list != null && list.classAttribute().isNumeric();
    Widgets.fill(table, columns.model(), numbers ? WIDEST_NUMBER : WIDEST_LABEL);
    RowSorter<TableModel> sorter = new CellSorter(table.getModel());
    IntStream.range(0, table.getColumnCount())
        .filter(column -> table.getColumnName(column).equals(sortedBy))
        .limit(1)
        .forEach(
            column ->
                sorter.setSortKeys(
                    List.of(new RowSorter.SortKey(column, key.orElseThrow().getSortOrder()))));
    table.setRowSorter(sorter);
    if (selected >= 0) {
      int shown = table.convertRowIndexToView(selected);
      table.setRowSelectionInterval(shown, shown);
    }
    status.setToolTipText(null);
    replacing = false;
  }

  /** Writes the list in the order in which it is shown. */
  void export(File file) {
    RowList rows = list;
    int[] order =
        IntStream.range(0, table.getRowCount()).map(table::convertRowIndexToModel).toArray();
    status.setText("Exporting...");
    jobs.start(
        Jobs.Kind.EXPORT,
        job -> {
          ScoreSheet.export(rows, file.getPath(), order, job);
          return "Wrote " + order.length + " rows to " + PlainText.line(file.getName()) + ".";
        },
        status::setText,
        this::fail);
  }

  private int selectedIndex() {
    return table.getSelectedRow() < 0 ? -1 : table.convertRowIndexToModel(table.getSelectedRow());
  }

  /** The selected row's number in the Explorer's data, or 0 if it is not from that data. */
  int selectedInData() {
    return selected()
        .map(row -> row.isNew() || bench.hasOwnRows() ? 0 : row.number())
        .orElse(selectedIndex() + 1);
  }

  /** The selected row, once a model has listed it. */
  Optional<ListedRow> selected() {
    return list == null || selectedIndex() < 0
        ? Optional.empty()
        : Optional.of(list.rows().get(selectedIndex()));
  }

  /** The columns of the listed rows. */
  List<String> columns() {
    return list.columns();
  }

  /** Clears the selection, so that a second click on the same row is noticed. */
  void clearSelection() {
    replacing = true;
    table.clearSelection();
    replacing = false;
  }
}
