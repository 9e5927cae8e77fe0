package lazymeta.gui;

import java.awt.BorderLayout;
import java.util.stream.IntStream;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import javax.swing.JTextField;
import lazymeta.engine.Assessment;
import lazymeta.engine.Policy;
import lazymeta.report.PlainText;
import weka.core.Attribute;

/** The positive label and its threshold, for a nominal class. */
final class PolicyChoice extends JPanel {
  private static final long serialVersionUID = 1L;

  private final JComboBox<String> positive = Widgets.choice("positive");
  private final JTextField threshold = new JTextField(4);
  private final transient Runnable onChange;
  private transient Policy policy = Policy.DEFAULT;

  PolicyChoice(Runnable onChange) {
    super(new BorderLayout());
    this.onChange = onChange;
    positive.setToolTipText(
        "The label to find. The list's chances, the reasons and the curves speak of it.");
    threshold.setName("threshold");
    threshold.setToolTipText(
        "Predicts the positive label from this chance on, such as 0.2. If empty, the likeliest"
            + " label.");
    positive.addActionListener(event -> choose(positive.getSelectedIndex() - 1, Double.NaN));
    threshold.addActionListener(event ->
        choose(
            policy.positive, PlainText.plainNumber(threshold.getText().strip().replace(',', '.'))));
    add(Widgets.line("Positive", positive, "Threshold", threshold));
    setVisible(false);
  }

  /** Starts with the rarer of two labels, and otherwise with none. */
  void offer(Attribute target, double[] shares) {
    DefaultComboBoxModel<String> entries = new DefaultComboBoxModel<>(new String[] {"None"});
    // The leading space rules out HTML.
    IntStream.range(0, target.numValues())
        .forEach(label -> entries.addElement(" " + PlainText.value(target, label)));
    int first = target.numValues() == 2 ? Policy.rarest(shares) : Policy.NONE;
    entries.setSelectedItem(entries.getElementAt(first + 1));
    positive.setModel(entries);
    set(first, Double.NaN);
    setVisible(target.isNominal());
  }

  /** A threshold that is no chance is dropped. */
  void choose(int label, double chance) {
    if (positive.getSelectedIndex() != label + 1) {
      positive.setSelectedIndex(label + 1);
    }
    set(label, chance);
    onChange.run();
  }

  private void set(int label, double chance) {
    policy =
        new Policy(
            label,
            label != Policy.NONE && chance > 0 && chance < 1 ? chance : Double.NaN,
            Assessment.CONFIDENCE);
    threshold.setText(policy.hasThreshold() ? PlainText.number(chance) : "");
    threshold.setEnabled(label != Policy.NONE);
  }

  Policy policy() {
    return policy;
  }
}
