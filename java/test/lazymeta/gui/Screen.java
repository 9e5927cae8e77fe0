package lazymeta.gui;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.Component;
import java.awt.Container;
import java.awt.Rectangle;
import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import org.jfree.chart.ChartPanel;
import org.jfree.chart.plot.XYPlot;

/** A window that a test works as a user would. */
final class Screen {
  private final JFrame frame;

  Screen(JComponent content) throws Exception {
    frame = read(JFrame::new);
    act(() -> {
      frame.add(content);
      frame.setSize(1000, 700);
      frame.setVisible(true);
    });
  }

  /** Runs on the event thread, and fails if that is blocked. */
  static <T> T read(Callable<T> question) throws Exception {
    FutureTask<T> task = new FutureTask<>(question);
    SwingUtilities.invokeLater(task);
    return task.get(1, TimeUnit.MINUTES);
  }

  static void act(Runnable action) throws Exception {
    read(() -> {
      action.run();
      return null;
    });
  }

  static void await(Callable<Boolean> condition) throws Exception {
    for (int polls = 0; !read(condition); polls++) {
      assertTrue(polls < 6000, "the condition never came true");
      Thread.sleep(10);
    }
  }

  <T> Stream<T> all(Class<T> type) {
    return descendants(frame).filter(type::isInstance).map(type::cast);
  }

  private static Stream<Component> descendants(Component top) {
    Component[] children =
        top instanceof Container container ? container.getComponents() : new Component[0];
    return Stream.concat(Stream.of(top), Arrays.stream(children).flatMap(Screen::descendants));
  }

  <T extends Component> T named(Class<T> type, String name) {
    return all(type).filter(one -> name.equals(one.getName())).findFirst().orElseThrow();
  }

  JButton button(String text) {
    return all(JButton.class).filter(one -> text.equals(one.getText())).findFirst().orElseThrow();
  }

  /** Waits until a text area holds these words. */
  void awaitText(String name, String words) throws Exception {
    await(() -> named(JTextArea.class, name).getText().contains(words));
  }

  /** Waits until no job runs. One that ends starts its successor in the same event. */
  void awaitIdle() throws Exception {
    await(() ->
        !all(JButton.class)
            .anyMatch(one ->
                "Stop".equals(one.getText())
                    && one.isEnabled()
                    && one.getParent() instanceof Jobs));
  }

  void openTab(String title) throws Exception {
    act(() -> {
      JTabbedPane views = named(JTabbedPane.class, "views");
      views.setSelectedIndex(views.indexOfTab(title));
    });
  }

  /** The cells under a heading, as they are shown. */
  List<String> column(String name, String heading) throws Exception {
    return read(() -> {
      JTable table = named(JTable.class, name);
      int column = table.getColumnModel().getColumnIndex(heading);
      return IntStream.range(0, table.getRowCount())
          .mapToObj(row -> table.getValueAt(row, column).toString())
          .toList();
    });
  }

  XYPlot plot(String name) throws Exception {
    return read(() -> named(ChartPanel.class, name).getChart().getXYPlot());
  }

  /** The names of a chart's bars. */
  List<String> bars(String name) throws Exception {
    List<?> keys =
        read(() -> named(ChartPanel.class, name).getChart().getCategoryPlot().getCategories());
    return keys.stream().map(Object::toString).toList();
  }

  /** Clicks a row of the data, counted from 1. */
  void clickRow(int number) throws Exception {
    act(() -> {
      JTable table = named(JTable.class, "rows");
      Rectangle cell = table.getCellRect(number - 1, 0, false);
      for (int id : new int[] {MouseEvent.MOUSE_PRESSED, MouseEvent.MOUSE_RELEASED}) {
        table.dispatchEvent(
            new MouseEvent(
                table,
                id,
                0,
                MouseEvent.BUTTON1_DOWN_MASK,
                cell.x,
                cell.y,
                1,
                false,
                MouseEvent.BUTTON1));
      }
    });
  }

  /** Paints the window here, so that an exception in any painter reaches the test. */
  void paint() throws Exception {
    act(() -> {
      frame.validate();
      frame.paint(new BufferedImage(1000, 700, BufferedImage.TYPE_INT_RGB).getGraphics());
    });
  }

  void close() throws Exception {
    act(frame::dispose);
  }
}
