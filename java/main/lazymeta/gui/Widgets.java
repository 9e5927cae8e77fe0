package lazymeta.gui;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.FlowLayout;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Insets;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSplitPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.ListSelectionModel;
import javax.swing.SortOrder;
import javax.swing.UIManager;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.TableModel;
import lazymeta.data.Rows;
import lazymeta.report.Charts;
import lazymeta.report.PlainText;
import org.jfree.chart.ChartPanel;
import weka.core.Instances;

/** Swing parts that show the user's text as it is. Swing's own would render "html" tags. */
final class Widgets {
  private static final int MEASURED_ROWS = 30;
  private static final int WIDEST_COLUMN = 360;

  /** A text of up to this many characters fits any column, and needs no tooltip. */
  private static final int SURELY_SEEN = 12;

  private Widgets() {}

  static JTable table(String name) {
    JTable table = new JTable();
    table.setName(name);
    table.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    table.setDefaultRenderer(Object.class, plainCells());
    DefaultTableCellRenderer headings = plainCells();
    table
        .getTableHeader()
        .setDefaultRenderer((owner, value, selected, focused, row, column) -> {
          headings.setText(value + sortMark(table, column));
          headings.setBorder(UIManager.getBorder("TableHeader.cellBorder"));
          headings.setBackground(table.getTableHeader().getBackground());
          return headings;
        });
    table.getTableHeader().setReorderingAllowed(false);
    return table;
  }

  private static DefaultTableCellRenderer plainCells() {
    DefaultTableCellRenderer renderer =
        new DefaultTableCellRenderer() {
          private static final long serialVersionUID = 1L;

          /** Shows all of a long text. The leading space rules out HTML. */
          @Override
          public String getToolTipText() {
            return getText().length() > SURELY_SEEN ? " " + getText() : null;
          }
        };
    renderer.putClientProperty("html.disable", true);
    return renderer;
  }

  /** Shows some lines of cells. The first has the headings. */
  static void fill(JTable table, List<List<String>> lines) {
    fill(
        table,
        cells(lines.get(0), lines.size() - 1, (line, column) -> lines.get(line + 1).get(column)));
  }

  /** Shows a model, with each column as wide as its heading and first rows need, within reason. */
  static void fill(JTable table, TableModel model) {
    fill(table, model, WIDEST_COLUMN);
  }

  /**
   * Like the other {@code fill}, but a column is at most {@code mostPixels} wide, unless its
   * heading needs more.
   */
  static void fill(JTable table, TableModel model, int mostPixels) {
    table.setAutoResizeMode(JTable.AUTO_RESIZE_OFF);
    table.setModel(model);
    FontMetrics font = table.getFontMetrics(table.getFont());
    for (int column = 0; column < model.getColumnCount(); column++) {
      int widest = 0;
      for (int row : Rows.evenlySpaced(model.getRowCount(), MEASURED_ROWS).toArray()) {
        widest = Math.max(widest, font.stringWidth(model.getValueAt(row, column).toString()));
      }
      int heading = font.stringWidth(model.getColumnName(column) + "\u25bc") + 4;
      table
          .getColumnModel()
          .getColumn(column)
          .setPreferredWidth(Math.max(heading, Math.min(mostPixels, widest)) + 8);
    }
  }

  private static String sortMark(JTable table, int column) {
    return Stream.ofNullable(table.getRowSorter())
        .flatMap(sorter -> sorter.getSortKeys().stream().limit(1))
        .filter(key -> key.getColumn() == column)
        .map(key -> key.getSortOrder() == SortOrder.ASCENDING ? "\u25b2" : "\u25bc")
        .collect(Collectors.joining());
  }

  static JButton button(String text, String tip, Runnable action) {
    JButton button = new JButton(text);
    button.setToolTipText(tip);
    button.setMargin(new Insets(2, 8, 2, 8));
    button.addActionListener(event -> action.run());
    return button;
  }

  /** Controls in a line. A string among them becomes a label. */
  static JPanel line(Object... parts) {
    JPanel line = new JPanel(new FlowLayout(FlowLayout.LEFT, 5, 3));
    Stream.of(parts)
        .forEach(
            part -> line.add(part instanceof String text ? new JLabel(text) : (Component) part));
    return line;
  }

  /** Parts one above the other, each as high as it needs. */
  static JPanel stack(Component top, Component... rest) {
    JPanel stack = new JPanel(new BorderLayout());
    stack.add(top, BorderLayout.NORTH);
    if (rest.length > 0) {
      stack.add(stack(rest[0], Arrays.copyOfRange(rest, 1, rest.length)));
    }
    return stack;
  }

  /** A label that may hold the user's text. */
  static JLabel label(String name) {
    JLabel label = new JLabel(" ");
    label.setName(name);
    label.putClientProperty("html.disable", true);
    label.setFont(label.getFont().deriveFont(Font.PLAIN));
    label.setBorder(BorderFactory.createEmptyBorder(2, 6, 3, 6));
    return label;
  }

  /** A choice among some fixed entries. */
  static <T> JComboBox<T> choice(String name, T[] entries) {
    JComboBox<T> choice = new JComboBox<>(entries);
    choice.setName(name);
    return choice;
  }

  /** A table that asks only for the cells in view, by row and column. */
  static TableModel cells(
      List<String> columns, int rows, BiFunction<Integer, Integer, Object> cell) {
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

  /** Wrapped text in the charts' font, for a place where it gets all the height that it needs. */
  static JTextArea sentences(String name, int style, float size) {
    JTextArea area = prose(name);
    area.setFont(Charts.FONT.deriveFont(style, size));
    area.setMargin(new Insets(3, 8, 2, 8));
    return area;
  }

  /** A label that wraps, so that nothing of a warning is cut off. */
  static JTextArea status(String name) {
    JTextArea area = sentences(name, Font.PLAIN, 12);
    area.setOpaque(false);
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
    choice.setPrototypeDisplayValue("10: a name or so");
    return choice;
  }

  /**
   * Fills a choice with the {@code first} entries and then the attributes, without notifying
   * listeners. The leading number keeps Swing from reading a name as HTML.
   */
  static void offerAttributes(
      JComboBox<String> choice, Instances data, int selected, String... first) {
    DefaultComboBoxModel<String> entries = new DefaultComboBoxModel<>(first);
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
  static JSplitPane split(int orientation, Component first, Component second, double share) {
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
