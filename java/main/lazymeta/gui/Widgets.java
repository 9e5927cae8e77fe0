package lazymeta.gui;

import java.awt.Component;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Insets;
import java.util.List;
import java.util.function.BiFunction;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JSplitPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.ListSelectionModel;
import javax.swing.UIManager;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.TableModel;
import lazymeta.tools.PlainText;
import org.jfree.chart.ChartPanel;
import weka.core.Instances;

/** Swing parts that show the user's text as it is. Swing's own would render "html" tags. */
final class Widgets {
  private Widgets() {}

  static JTable table(String name) {
    JTable table = new JTable();
    table.setName(name);
    table.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    table.setDefaultRenderer(Object.class, plainCells());
    DefaultTableCellRenderer headings = plainCells();
    table
        .getTableHeader()
        .setDefaultRenderer(
            (owner, value, selected, focused, row, column) -> {
              headings.setText(String.valueOf(value));
              headings.setBorder(UIManager.getBorder("TableHeader.cellBorder"));
              headings.setBackground(table.getTableHeader().getBackground());
              return headings;
            });
    table.getTableHeader().setReorderingAllowed(false);
    return table;
  }

  private static DefaultTableCellRenderer plainCells() {
    DefaultTableCellRenderer renderer = new DefaultTableCellRenderer();
    renderer.putClientProperty("html.disable", true);
    return renderer;
  }

  /** A table that asks only for the cells in view, by row and column. */
  static TableModel cells(
      List<String> columns, int rows, BiFunction<Integer, Integer, String> cell) {
    return new AbstractTableModel() {
      private static final long serialVersionUID = 1L;

      @Override
      public int getRowCount() {
        return rows;
      }

      @Override
      public int getColumnCount() {
        return columns.size();
      }

      @Override
      public String getColumnName(int column) {
        return columns.get(column);
      }

      @Override
      public Object getValueAt(int row, int column) {
        return cell.apply(row, column);
      }
    };
  }

  static JTextArea text(String name) {
    JTextArea area = new JTextArea();
    area.setName(name);
    area.setEditable(false);
    area.setFont(new Font(Font.MONOSPACED, Font.PLAIN, 12));
    area.setMargin(new Insets(4, 6, 4, 6));
    return area;
  }

  /** A text area that wraps its lines. */
  static JTextArea prose(String name) {
    JTextArea area = text(name);
    area.setLineWrap(true);
    area.setWrapStyleWord(true);
    return area;
  }

  /** Shows a text from its start. */
  static void show(JTextArea area, String text) {
    area.setText(text);
    area.setCaretPosition(0);
  }

  /** A choice whose width does not depend on its entries. */
  static JComboBox<String> choice(String name) {
    JComboBox<String> choice = new JComboBox<>();
    choice.setName(name);
    choice.setPrototypeDisplayValue("10: a usual name");
    return choice;
  }

  /** Offers the attributes, without telling any listener. The leading number rules out HTML. */
  static void offerAttributes(JComboBox<String> choice, Instances data, int selected) {
    DefaultComboBoxModel<String> entries = new DefaultComboBoxModel<>();
    for (int index = 0; index < data.numAttributes(); index++) {
      entries.addElement((index + 1) + ": " + PlainText.line(data.attribute(index).name()));
    }
    entries.setSelectedItem(entries.getElementAt(selected));
    choice.setModel(entries);
  }

  /** A panel that redraws its chart at any size, where the library would stretch it. */
  static ChartPanel chart(String name) {
    ChartPanel panel = new ChartPanel(null);
    panel.setName(name);
    panel.setMinimumDrawWidth(0);
    panel.setMinimumDrawHeight(0);
    panel.setMaximumDrawWidth(Integer.MAX_VALUE);
    panel.setMaximumDrawHeight(Integer.MAX_VALUE);
    return panel;
  }

  /** Two parts, side by side or one above the other. The first gets this share of the room. */
  static JComponent split(int orientation, Component first, Component second, double share) {
    for (Component part : List.of(first, second)) {
      part.setMinimumSize(new Dimension());
      part.setPreferredSize(new Dimension());
    }
    JSplitPane split = new JSplitPane(orientation, true, first, second);
    split.setResizeWeight(share);
    split.setOneTouchExpandable(true);
    split.setBorder(null);
    return split;
  }
}
