package lazymeta.gui;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import javax.swing.DefaultRowSorter;
import javax.swing.RowFilter;
import javax.swing.SortOrder;
import javax.swing.table.TableModel;
import lazymeta.gui.ScoreTable.Cell;

/**
 * Sorts the list of rows by one column. It computes each cell once, rather than for every
 * comparison.
 */
final class CellSorter extends DefaultRowSorter<TableModel, Integer> {
  CellSorter(TableModel model) {
    Map<Integer, Object[]> columns = new HashMap<>();
    setMaxSortKeys(1);
    setModelWrapper(
        new ModelWrapper<>() {
          @Override
          public TableModel getModel() {
            return model;
          }

          @Override
          public int getColumnCount() {
            return model.getColumnCount();
          }

          @Override
          public int getRowCount() {
            return model.getRowCount();
          }

          @Override
          public Object getValueAt(int row, int column) {
            return columns
                .computeIfAbsent(
                    column,
                    key ->
                        IntStream.range(0, getRowCount())
                            .mapToObj(each -> model.getValueAt(each, column))
                            .toArray())[row];
          }

          @Override
          public Integer getIdentifier(int row) {
            return row;
          }
        });
    IntStream.range(0, model.getColumnCount())
        .forEach(column -> setComparator(column, Comparator.<Cell>naturalOrder()));
  }

  /** Hides the other rows. */
  void keep(IntPredicate rows) {
    setRowFilter(
        new RowFilter<TableModel, Integer>() {
          @Override
          public boolean include(Entry<? extends TableModel, ? extends Integer> entry) {
            return rows.test(entry.getIdentifier());
          }
        });
  }

  /** The first click puts the greatest on top, since those are the rows to worry about. */
  @Override
  public void toggleSortOrder(int column) {
    SortKey descending = new SortKey(column, SortOrder.DESCENDING);
    setSortKeys(
        List.of(
            getSortKeys().contains(descending)
                ? new SortKey(column, SortOrder.ASCENDING)
                : descending));
  }
}
