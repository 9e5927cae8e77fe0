package lazymeta.gui;

import java.awt.BorderLayout;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import weka.core.Attribute;
import weka.core.Instances;

/**
 * The two attributes of a plot. They are the ones that matter most, until the user picks others.
 */
final class AxisChoice extends JPanel {
  private static final long serialVersionUID = 1L;

  private final JComboBox<String> across;
  private final JComboBox<String> upward;
  private Instances header;
  private boolean chosenByUser;

  /** {@code name} is the prefix of its components' names. */
  AxisChoice(String name, Runnable onChange) {
    super(new BorderLayout());
    across = Widgets.choice(name + "X");
    upward = Widgets.choice(name + "Y");
    Stream.of(across, upward)
        .forEach(choice ->
            choice.addActionListener(event -> {
              chosenByUser = true;
              onChange.run();
            }));
    add(Widgets.line("X", across, "Y", upward));
  }

  void offer(Instances attributes) {
    header = attributes;
    chosenByUser = false;
    prefer(Stream.empty());
  }

  /**
   * Moves to the two best-ranked attributes, or else to numeric ones. Returns false if the user has
   * chosen the axes.
   */
  boolean prefer(Stream<String> ranked) {
    if (chosenByUser) {
      return false;
    }
    Stream<Attribute> rest =
        IntStream.range(0, header.numAttributes())
            .mapToObj(header::attribute)
            .sorted(
                Comparator.comparing((Attribute each) -> each.isString())
                    .thenComparing(each -> each.index() == header.classIndex())
                    .thenComparing(each -> !each.isNumeric()));
    int[] best =
        Stream.concat(ranked.map(header::attribute).filter(Objects::nonNull), rest)
            .mapToInt(Attribute::index)
            .distinct()
            .limit(2)
            .toArray();
    Widgets.offerAttributes(across, header, best[0]);
    Widgets.offerAttributes(upward, header, best[best.length - 1]);
    return true;
  }

  int across() {
    return across.getSelectedIndex();
  }

  int upward() {
    return upward.getSelectedIndex();
  }
}
