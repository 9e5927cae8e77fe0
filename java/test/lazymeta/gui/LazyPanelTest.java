package lazymeta.gui;

import static lazymeta.gui.Screen.act;
import static lazymeta.gui.Screen.await;
import static lazymeta.gui.Screen.read;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.Component;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JProgressBar;
import javax.swing.JTable;
import javax.swing.plaf.basic.BasicHTML;
import lazymeta.Jvm;
import lazymeta.LazyClassifier;
import lazymeta.bench.Data;
import lazymeta.engine.Explanation.Part;
import lazymeta.engine.Policy;
import lazymeta.workbench.Workbench;
import org.jfree.chart.ChartPanel;
import org.jfree.data.xy.XYDataset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyBlend;
import weka.classifiers.meta.LazyMeta;
import weka.classifiers.rules.ZeroR;
import weka.core.Instances;
import weka.gui.treevisualizer.TreeVisualizer;

/** The Lazy tab in a real window. */
@DisabledIf(value = "java.awt.GraphicsEnvironment#isHeadless", disabledReason = "no display")
class LazyPanelTest {
  private static final String DRAW = "Draw over the radius";

  private LazyPanel tab;
  private Screen screen;

  /** A learner that trains until it is interrupted. */
  public static final class Endless extends ZeroR {
    private static final long serialVersionUID = 1L;
    private static final Semaphore STARTED = new Semaphore(0);
    private static final Semaphore STOPPED = new Semaphore(0);

    @Override
    public void buildClassifier(Instances data) throws InterruptedException {
      STARTED.release();
      try {
        Thread.sleep(Long.MAX_VALUE);
      } finally {
        STOPPED.release();
      }
    }
  }

  @BeforeEach
  void open() throws Exception {
    tab = read(LazyPanel::new);
    screen = new Screen(tab);
  }

  @AfterEach
  void close() throws Exception {
    screen.close();
  }

  private void load(Instances data, Object scheme) throws Exception {
    act(() -> tab.setScheme((Classifier) scheme));
    act(() -> tab.setInstances(data));
  }

  private List<String> neighbours() throws Exception {
    return screen.column("neighbours", "Row");
  }

  private void choose(String name, int index) throws Exception {
    act(() -> screen.named(JComboBox.class, name).setSelectedIndex(index));
  }

  @Test
  void isAddedToTheExplorerByThePackage(@TempDir Path folder) throws Exception {
    // Run from source, because WEKA's class discovery would trip over the other test classes.
    Path source = Path.of("java/test/lazymeta/gui/ExplorerTabs.java").toAbsolutePath();
    Jvm.Outcome outcome = Jvm.withPackage(folder).run(source.toString());
    assertTrue(outcome.out.lines().anyMatch("Lazy"::equals), outcome::toString);
    assertFalse(outcome.err.contains("Exception"), outcome::toString);
  }

  @Test
  void explainsAClickedRowWithoutThatRow() throws Exception {
    Instances glass = Data.paper("glass");
    load(glass, Data.scheme("LazyMeta -R 0.1"));
    screen.clickRow(3);
    screen.awaitText("summary", "Row 3, left out of training");
    screen.awaitText("model", "J48 pruned tree");
    screen.paint();
    List<String> rows = neighbours();
    assertEquals(List.of("84", "49", "48"), rows.subList(0, 3));
    assertFalse(rows.contains("3"));
    assertEquals(1, glass.get(2).weight());
    screen.openTab("Local model");
    assertTrue(read(() -> screen.all(TreeVisualizer.class).anyMatch(Component::isShowing)));
    screen.awaitIdle();
    XYDataset points = screen.plot("scatter").getDataset();
    int query = points.getSeriesCount() - 1;
    assertEquals(rows.size(), IntStream.range(1, query).map(points::getItemCount).sum());
    int across = read(() -> screen.named(JComboBox.class, "plotX").getSelectedIndex());
    assertEquals(glass.get(2).value(across), points.getXValue(query, 0));
    assertTrue(screen.bars("reasons").get(1).startsWith(glass.attribute(across).name() + " = "));
  }

  @Test
  void givesReasonsThroughAWrapper() throws Exception {
    load(
        Data.paper("glass"),
        Data.scheme(
            ".meta.FilteredClassifier -F weka.filters.unsupervised.instance.Randomize -W"
                + " weka.classifiers.meta.LazyMeta -- -R 0.1"));
    screen.clickRow(3);
    screen.awaitIdle();
    assertEquals(List.of("This row", "84", "49"), screen.column("cases", "Row").subList(0, 3));
    assertFalse(screen.bars("reasons").isEmpty());
    assertEquals(List.of("84", "49", "48"), neighbours().subList(0, 3));
  }

  @Test
  void offersEachMemberOfABlend() throws Exception {
    Instances glass = Data.paper("glass");
    Workbench bench = Workbench.build(new LazyBlend(), glass, "", null);
    List<Part> parts =
        bench.explain(bench.trainingRows().rows().get(2), Policy.DEFAULT).explanation().parts();
    act(() -> tab.setInstances(glass));
    screen.clickRow(3);
    screen.awaitText("outcome", "Row 3, left out");
    screen.openTab("Local model");
    assertTrue(read(() -> screen.named(JComboBox.class, "members").isShowing()));
    for (int member = 0; member < parts.size(); member++) {
      choose("members", member);
      screen.awaitText("outcome", parts.get(member).name());
      assertEquals(parts.get(member).neighbours().size(), neighbours().size());
    }
    assertEquals(0, read(() -> screen.all(TreeVisualizer.class).count()));
  }

  @Test
  void followsTheClassAndTheScheme() throws Exception {
    load(Data.paper("glass"), new LazyMeta());
    choose("class", 0);
    screen.clickRow(1);
    screen.awaitText("summary", "J48, cannot predict the numeric class");
    LazyClassifier regression = (LazyClassifier) Data.scheme("LazyMeta -R 0.2 -W .trees.REPTree");
    act(() -> tab.setScheme(regression));
    screen.clickRow(1);
    screen.awaitText("summary", "Actual: 1.51793");
    screen.paint();
  }

  @Test
  void drawsTheCurve() throws Exception {
    load(Data.paper("glass"), Data.scheme("LazyMeta -W .bayes.NaiveBayes"));
    act(() -> screen.button(DRAW).doClick(0));
    screen.awaitText("curveTable", "Percent correct");
    screen.paint();
    assertNotNull(read(() -> screen.named(ChartPanel.class, "curve").getChart()));
    assertFalse(read(() -> screen.button("Stop").isEnabled()));
  }

  @ParameterizedTest
  @CsvSource({"summary", "curveTable"})
  void stopInterruptsTheLearner(String view) throws Exception {
    LazyMeta scheme = new LazyMeta();
    scheme.setClassifier(new Endless());
    scheme.setRadius(0.2);
    scheme.setNumSlots(1);
    Endless.STARTED.drainPermits();
    Endless.STOPPED.drainPermits();
    load(Data.paper("glass"), scheme);
    if (view.equals("summary")) {
      screen.clickRow(1);
      screen.awaitText(view, "Explaining row 1");
    } else {
      act(() -> screen.button(DRAW).doClick(0));
    }
    assertTrue(Endless.STARTED.tryAcquire(1, TimeUnit.MINUTES));
    await(() -> screen.all(JProgressBar.class).anyMatch(JProgressBar::isIndeterminate));
    act(() -> screen.button("Stop").doClick(0));
    assertTrue(Endless.STOPPED.tryAcquire(1, TimeUnit.MINUTES));
    screen.awaitText(view, "Stopped.");
    assertFalse(read(() -> screen.button("Stop").isEnabled()));
  }

  @Test
  void plotsABoundedShareOfLargeData() throws Exception {
    load(Data.uniform(100_000, 2, 1), Data.scheme("LazyMeta -R 0.5 -W .rules.ZeroR"));
    screen.clickRow(100_000);
    screen.awaitText("outcome", "Row 100000, left out");
    assertTrue(read(() -> screen.named(JTable.class, "neighbours").getRowCount()) > 10_000);
    await(() -> screen.named(ChartPanel.class, "scatter").getChart() != null);
    XYDataset points = screen.plot("scatter").getDataset();
    assertEquals(3001, IntStream.range(0, points.getSeriesCount()).map(points::getItemCount).sum());
  }

  @Test
  void showsMarkupAsText() throws Exception {
    String arff =
        "@relation r\n@attribute '<html><b>x' {'<html>u',v}\n@attribute when date yyyy\n"
            + "@attribute '<html>y' {'<html><i>a','Other rows'}\n@data\n"
            + "'<html>u',2001,'<html><i>a'\nv,2002,'Other rows'\n?,2003,'Other rows'\n".repeat(3);
    load(new Instances(new StringReader(arff)), Data.scheme("LazyMeta -R 2"));
    screen.clickRow(1);
    screen.awaitText("answer", "<html>y: <html><i>a");
    screen.awaitIdle();
    screen.paint();
    act(() -> {
      JTable table = screen.named(JTable.class, "rows");
      assertEquals("<html><i>a", table.getValueAt(0, 1).toString());
      assertPlain(table.prepareRenderer(table.getCellRenderer(0, 1), 0, 1));
      assertPlain(
          table
              .getTableHeader()
              .getDefaultRenderer()
              .getTableCellRendererComponent(table, table.getColumnName(1), false, false, -1, 1));
      screen.all(JComponent.class).forEach(LazyPanelTest::assertPlain);
    });
  }

  private static void assertPlain(Component component) {
    assertNull(((JComponent) component).getClientProperty(BasicHTML.propertyKey));
  }
}
