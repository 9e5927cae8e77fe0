package lazymeta.gui;

import java.awt.BorderLayout;
import java.util.List;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.table.DefaultTableModel;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.render.ExplanationText;
import weka.gui.treevisualizer.Node;

/** The selected rows and the model behind one row's prediction, for one member at a time. */
final class LocalModelView extends JPanel {
  private static final long serialVersionUID = 1L;
  private static final int TREE_TAB = 0;
  private static final int MODEL_TAB = 1;

  /** A larger tree is unreadable until the user zooms, so its text is shown first. */
  private static final int MOST_LEGIBLE_NODES = 31;

  private final JTextArea summary = Widgets.prose("outcome");
  private final JComboBox<String> members = Widgets.choice("members");
  private final JTabbedPane details = new JTabbedPane();
  private final JPanel tree = new JPanel(new BorderLayout());
  private final JTextArea model = Widgets.text("model");
  private final JTable neighbours = Widgets.table("neighbours");
  private final JTextArea distribution = Widgets.text("distribution");
  private transient List<Finding> findings = List.of();

  /** Whether the text is showing only because the tree was too large to read. */
  private boolean standsInForTree;

  LocalModelView() {
    super(new BorderLayout());
    summary.setRows(7);
    JPanel top = new JPanel(new BorderLayout());
    top.add(new JScrollPane(summary));
    top.add(members, BorderLayout.SOUTH);
    add(top, BorderLayout.NORTH);
    details.setTabLayoutPolicy(JTabbedPane.SCROLL_TAB_LAYOUT);
    details.addTab("Tree", tree);
    details.addTab("Model", new JScrollPane(model));
    details.addTab("Rows", new JScrollPane(neighbours));
    details.addTab("Classes", new JScrollPane(distribution));
    add(details);
    members.addActionListener(event -> show(findings.get(members.getSelectedIndex())));
  }

  /** Shows a message in place of an explanation. */
  void say(String message) {
    Widgets.show(summary, message);
    findings = List.of();
    members.setVisible(false);
    tree.removeAll();
    tree.repaint();
    model.setText("");
    distribution.setText("");
    neighbours.setModel(new DefaultTableModel());
  }

  /** Shows the first member, and offers the others. */
  void showAll(List<Finding> all) {
    findings = all;
    ExplanationText text = new ExplanationText(all.get(0).row);
    DefaultComboBoxModel<String> titles = new DefaultComboBoxModel<>();
    all.forEach(
        one -> titles.addElement("Member " + (titles.getSize() + 1) + ", " + text.title(one.part)));
    members.setModel(titles);
    members.setVisible(all.size() > 1);
    Widgets.show(distribution, text.distributions());
    show(all.get(0));
  }

  private void show(Finding finding) {
    ExplanationText text = new ExplanationText(finding.row);
    Widgets.show(
        summary,
        String.join(
            "\n",
            text.headline(),
            "Selection:   " + finding.part.name(),
            ExplanationText.outcome(finding.part)));
    Widgets.show(model, finding.modelText);
    List<Neighbour> rows = finding.part.neighbours();
    neighbours.setModel(
        Widgets.cells(
            ExplanationText.COLUMNS,
            rows.size(),
            (row, column) -> text.cells(rows.get(row)).get(column)));
    showTree(finding.tree);
  }

  private void showTree(Node top) {
    tree.removeAll();
    details.setEnabledAt(TREE_TAB, top != null);
    if (top != null) {
      tree.add(new FittingTree(top));
      tree.revalidate();
    }
    int front = details.getSelectedIndex();
    if (front == TREE_TAB || (front == MODEL_TAB && standsInForTree)) {
      standsInForTree = top == null || Node.getCount(top, 0) > MOST_LEGIBLE_NODES;
      details.setSelectedIndex(standsInForTree ? MODEL_TAB : TREE_TAB);
    }
  }
}
