package lazymeta.gui;

import java.awt.BorderLayout;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.table.TableModel;
import lazymeta.workbench.ScoredRow;

/** Narrows the list to the rows of one kind that hold some text. */
final class ListFilter extends JPanel {
  private static final long serialVersionUID = 1L;
  private static final String[] KINDS = {"All rows", "Wrong", "Unusual"};

  private final JComboBox<String> kind = Widgets.choice("kind", KINDS);
  private final JTextField text = new JTextField(12);

  ListFilter(Runnable onChange) {
    super(new BorderLayout());
    text.setName("filter");
    text.setToolTipText(
        "Press Enter to show only the rows with this text in a cell. With 'town=York', only that"
            + " column counts.");
    kind.addActionListener(event -> onChange.run());
    text.addActionListener(event -> onChange.run());
    add(Widgets.line("Show", kind, "with", text));
  }

  /** Which rows of a table pass. {@code scores} is null until there are some. */
  IntPredicate over(TableModel table, List<ScoredRow> scores) {
    String typed = text.getText().strip().toLowerCase(Locale.ROOT);
    String[] parts = typed.split("\\s*=\\s*", 2);
    int[] named =
        IntStream.range(0, table.getColumnCount())
            .filter(column ->
                parts.length == 2 && table.getColumnName(column).equalsIgnoreCase(parts[0]))
            .toArray();
    IntPredicate holdsText =
        named.length > 0
            ? row -> table.getValueAt(row, named[0]).toString().equalsIgnoreCase(parts[1])
            : row ->
                typed.isEmpty()
                    || IntStream.range(0, table.getColumnCount())
                        .anyMatch(column ->
                            table
                                .getValueAt(row, column)
                                .toString()
                                .toLowerCase(Locale.ROOT)
                                .contains(typed));
    int chosen = scores == null ? 0 : kind.getSelectedIndex();
    return row ->
        (chosen == 0 || (chosen == 1 ? scores.get(row).isWrong() : scores.get(row).isUnusual()))
            && holdsText.test(row);
  }
}
