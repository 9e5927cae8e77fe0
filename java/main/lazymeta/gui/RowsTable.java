package lazymeta.gui;

import java.awt.Color;
import java.awt.Component;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.RowSorter;
import javax.swing.SortOrder;
import javax.swing.table.TableCellRenderer;
import lazymeta.workbench.ScoredRow;

/** The table of the list. It keeps its order, filter and selection when more columns arrive. */
final class RowsTable extends JScrollPane {
  private static final long serialVersionUID = 1L;

  /** In pixels. Long labels must not push the scores out of sight. */
  private static final int WIDEST_LABEL = 104;

  /** Room for an interval of large numbers. */
  private static final int WIDEST_NUMBER = 200;

  private static final Color WRONG = new Color(0xFBE0D5);
  static final Color UNUSUAL = new Color(0xFFF1C2);

  private final JTable table = Widgets.table("rows");
  private final ListFilter filter;
  private transient ScoreTable columns;

  /** True while the table is being changed. Selection events then do not come from the user. */
  private boolean replacing;

  RowsTable(Runnable onSelection, Runnable onFilter) {
    filter =
        new ListFilter(() -> {
          applyFilter();
          onFilter.run();
        });
    setViewportView(table);
    table
        .getSelectionModel()
        .addListSelectionListener(event -> {
          if (!event.getValueIsAdjusting() && !replacing) {
            onSelection.run();
          }
        });
    TableCellRenderer plain = table.getDefaultRenderer(Object.class);
    table.setDefaultRenderer(
        Object.class,
        (owner, value, selected, focused, row, column) -> {
          ((Component) plain).setBackground(colourOf(table.convertRowIndexToModel(row), column));
          return plain.getTableCellRendererComponent(owner, value, selected, focused, row, column);
        });
  }

  ListFilter filter() {
    return filter;
  }

  /** A row that is both wrong and unusual has both colours. */
  private Color colourOf(int row, int column) {
    ScoredRow scored = columns.scores == null ? null : columns.scores.get(row);
    if (scored != null
        && scored.isUnusual()
        && (!scored.isWrong() || table.getColumnName(column).equals(ScoreTable.UNUSUAL))) {
      return UNUSUAL;
    }
    return scored != null && scored.isWrong() ? WRONG : table.getBackground();
  }

  /** Shows other rows, in their own order. */
  void showNew(ScoreTable others, int selected) {
    replace(others, selected, null, null);
  }

  /**
   * Shows more of the same rows. With a chance of the positive label that is new, it sorts by that.
   */
  void update(ScoreTable same) {
    Optional<? extends RowSorter.SortKey> key =
        table.getRowSorter().getSortKeys().stream().findFirst();
    if (same.chanceHeading != null
        && !same.chanceHeading.equals(columns.chanceHeading)
        && (key.isEmpty() || columns.chanceHeading != null)) {
      replace(same, selectedIndex(), same.chanceHeading, SortOrder.DESCENDING);
    } else {
      replace(
          same,
          selectedIndex(),
          key.map(first -> table.getColumnName(first.getColumn())).orElse(null),
          key.map(RowSorter.SortKey::getSortOrder).orElse(null));
    }
  }

  private void replace(ScoreTable shown, int selected, String sortedBy, SortOrder order) {
    replacing = true;
    columns = shown;
    table.setRowSorter(null);
    Widgets.fill(table, shown.model(), shown.hasIntervals ? WIDEST_NUMBER : WIDEST_LABEL);
    CellSorter sorter = new CellSorter(table.getModel());
    IntStream.range(0, table.getColumnCount())
        .filter(column -> table.getColumnName(column).equals(sortedBy))
        .limit(1)
        .forEach(column -> sorter.setSortKeys(List.of(new RowSorter.SortKey(column, order))));
    table.setRowSorter(sorter);
    applyFilter();
    int place = selected < 0 ? -1 : table.convertRowIndexToView(selected);
    if (place >= 0) {
      quietly(() -> table.setRowSelectionInterval(place, place));
      table.scrollRectToVisible(table.getCellRect(place, 0, true));
    }
  }

  private void applyFilter() {
    if (columns != null) {
      quietly(() ->
          ((CellSorter) table.getRowSorter()).keep(filter.over(table.getModel(), columns.scores)));
    }
  }

  private void quietly(Runnable change) {
    replacing = true;
    change.run();
    replacing = false;
  }

  /** The indices of the rows that are shown, in their order. */
  int[] shown() {
    return IntStream.range(0, table.getRowCount()).map(table::convertRowIndexToModel).toArray();
  }

  /** -1 if there is none. */
  int selectedIndex() {
    return table.getSelectedRow() < 0 ? -1 : table.convertRowIndexToModel(table.getSelectedRow());
  }

  /** Clears the selection, so that a second click on the same row is noticed. */
  void clearSelection() {
    quietly(table::clearSelection);
  }
}
