package lazymeta.gui;

import static lazymeta.Samples.built;
import static lazymeta.gui.Screen.act;
import static lazymeta.gui.Screen.read;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JMenuItem;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JSpinner;
import javax.swing.JTable;
import javax.swing.JTextField;
import javax.swing.MenuSelectionManager;
import lazymeta.Generated;
import lazymeta.bench.Data;
import lazymeta.report.PlainText;
import lazymeta.workbench.Workbench;
import org.jfree.chart.plot.XYPlot;
import org.jfree.data.xy.DefaultXYZDataset;
import org.jfree.data.xy.XYDataset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIf;
import org.junit.jupiter.api.io.TempDir;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.gui.ResultHistoryPanel;
import weka.gui.explorer.ClassifierPanel;
import weka.gui.explorer.Explorer;

/** The Lazy tab as an analyst and a student work it. */
@DisabledIf(value = "java.awt.GraphicsEnvironment#isHeadless", disabledReason = "no display")
class JobsOfUsersTest {
  private LazyPanel tab;
  private Screen screen;

  @BeforeEach
  void open() throws Exception {
    tab = read(LazyPanel::new);
    screen = new Screen(tab);
  }

  @AfterEach
  void close() throws Exception {
    screen.close();
  }

  private void doAndWait(Runnable action) throws Exception {
    act(action);
    screen.awaitIdle();
    screen.paint();
  }

  private void choose(String name, int index) throws Exception {
    doAndWait(() -> screen.named(JComboBox.class, name).setSelectedIndex(index));
  }

  private RowsView rows() {
    return screen.all(RowsView.class).findFirst().orElseThrow();
  }

  @Test
  void theAnalystFindsTheRowToWorryAboutAndExportsTheList(@TempDir Path folder) throws Exception {
    Instances data = Data.mixed(300, 3, 0, 1);
    Explorer explorer = read(Explorer::new);
    ResultHistoryPanel history =
        explorer.getPanels().stream()
            .filter(ClassifierPanel.class::isInstance)
            .map(panel -> ((ClassifierPanel) panel).getResultHistory())
            .findFirst()
            .orElseThrow();
    Classifier model = built("LazyBlend", data);
    doAndWait(() -> {
      history.addResult("the blend", new StringBuffer());
      history.addObject("the blend", List.of(model, new Instances(data, 0)));
      tab.setExplorer(explorer);
      tab.setInstances(data);
      screen.button("From Classify...").doClick(0);
      ((JMenuItem)
              ((JPopupMenu) MenuSelectionManager.defaultManager().getSelectedPath()[0])
                  .getComponent(0))
          .doClick(0);
      MenuSelectionManager.defaultManager().clearSelectedPath();
    });
    assertEquals(300, screen.column("rows", "Suspicion").size());

    Files.writeString(
        folder.resolve("new.csv"), "a0,a1,a2,note\n0,1,v1,usual\n0,90,v1,odd\n1,1,v2,plain\n");
    doAndWait(() -> rows().open(folder.resolve("new.csv").toFile()));
    Instance first = data.get(0).copy(new double[] {0, 1, 1, Double.NaN});
    assertEquals(
        PlainText.rough(model.classifyInstance(first)), screen.column("rows", "Predicted").get(0));
    JTable table = read(() -> screen.named(JTable.class, "rows"));
    doAndWait(() ->
        table.getRowSorter().toggleSortOrder(table.getColumnModel().getColumnIndex("Unusual")));
    screen.clickRow(1);
    screen.awaitIdle();
    screen.awaitText("warning", "Look at a1 = 90");
    assertEquals("odd", screen.column("cases", "note").get(0));

    doAndWait(() -> rows().export(folder.resolve("out.csv").toFile()));
    assertTrue(Files.readAllLines(folder.resolve("out.csv")).get(1).startsWith("2,"));
  }

  @Test
  void theAnalystChoosesAThresholdForARareLabelAndSavesTheWork(@TempDir Path folder)
      throws Exception {
    Instances data =
        Generated.table(
            600, 3, 2, 1, (x, random) -> random.nextDouble() < 0.4 * Math.pow(x[1], 4) ? 0 : 1);
    doAndWait(() -> tab.setInstances(data));
    doAndWait(() -> screen.button("Build").doClick(0));
    List<String> chances = screen.column("rows", "p(v0)");
    assertEquals(chances.stream().sorted(Comparator.reverseOrder()).toList(), chances);
    screen.awaitText("findings", "always saying 'v1' gets");

    int place = screen.column("thresholds", "Threshold").indexOf("0.1");
    doAndWait(() -> screen.named(JTable.class, "thresholds").setRowSelectionInterval(place, place));
    assertEquals(
        chances.stream().filter(chance -> Double.parseDouble(chance) >= 0.1).count(),
        Collections.frequency(screen.column("rows", "Predicted"), "v0"),
        2);
    screen.clickRow(1);
    screen.awaitText("answer", "class: v0");
    List<String> steps = screen.bars("reasons");
    assertTrue(
        steps.get(0).equals("Average answer") && steps.get(1).startsWith("a1 = "), steps::toString);

    choose("kind", 1);
    doAndWait(() -> {
      screen.named(JTextField.class, "filter").setText("actual = V0");
      screen.named(JTextField.class, "filter").postActionEvent();
    });
    assertEquals(Set.of("v1"), Set.copyOf(screen.column("rows", "Predicted")));
    Saving saving = screen.all(Saving.class).findFirst().orElseThrow();
    doAndWait(() -> rows().export(folder.resolve("out.csv").toFile()));
    doAndWait(() -> saving.saveModel(folder.resolve("lazy.model").toFile()));
    doAndWait(() -> saving.saveReport(folder.resolve("report.html").toFile()));
    List<String> lines = Files.readAllLines(folder.resolve("out.csv"));
    assertTrue(lines.get(0).startsWith("row,a0,a1,a2,prediction,"));
    assertEquals(
        screen.column("rows", "Row"),
        lines.stream().skip(1).map(line -> line.split(",")[0]).toList());
    assertFalse(Workbench.open(folder.resolve("lazy.model").toString(), data, "").hasOwnRows());
    assertTrue(Files.readString(folder.resolve("report.html")).contains("0.1 (chosen)"));
    assertFalse(read(() -> screen.button("Draw over k").isEnabled()));
  }

  @Test
  void aCsvFileBecomesTheExplorersData(@TempDir Path folder) throws Exception {
    StringBuilder csv = new StringBuilder("customer;amount;y\n");
    for (int row = 0; row < 30; row++) {
      csv.append(100 + row)
          .append(";1.00")
          .append(row % 7)
          .append(",5;")
          .append(row / 15)
          .append('\n');
    }
    Path file = Files.writeString(folder.resolve("loans.csv"), csv);
    Explorer explorer = read(Explorer::new);
    assertFalse(read(() -> screen.button("Build").isEnabled()));
    doAndWait(() -> {
      // As the Explorer does for the tabs of installed packages.
      tab.setExplorer(explorer);
      explorer.getPanels().add(tab);
      explorer.getTabbedPane().addTab("Lazy", new JPanel());
      tab.openData(file.toFile());
    });
    Instances data = read(() -> explorer.getPreprocessPanel().getInstances());
    assertEquals(1001.5, data.get(1).value(1));
    assertEquals(2, data.numClasses());
    assertEquals(1, read(() -> screen.named(JComboBox.class, "id").getSelectedIndex()));
    doAndWait(() -> screen.button("Build").doClick(0));
    assertEquals(30, screen.column("rows", "Predicted").size());
  }

  @Test
  void everyPlotShowsTheQueryAndSpreadsTies() throws Exception {
    Instances balance = Data.paper("balance");
    balance.get(0).setValue(0, 500);
    balance.get(0).setMissing(1);
    doAndWait(() -> tab.setInstances(balance));
    screen.openTab("Plot");
    screen.clickRow(1);
    screen.awaitIdle();
    choose("plotX", 0);
    choose("plotY", 1);
    for (int view = 0; view < 2; view++) {
      choose("view", view);
      XYPlot plot = screen.plot("scatter");
      XYDataset points = plot.getDataset();
      int query = points.getSeriesCount() - 1;
      assertTrue(plot.getDomainAxis().getRange().contains(points.getXValue(query, 0)));
      assertTrue(plot.getRangeAxis().getRange().contains(points.getYValue(query, 0)));
      assertEquals(
          points.getItemCount(0),
          IntStream.range(0, points.getItemCount(0))
              .mapToObj(item -> List.of(points.getXValue(0, item), points.getYValue(0, item)))
              .distinct()
              .count());
    }
    choose("view", 2);
    assertEquals(4, screen.plot("scatter").getDataset().getItemCount(0));
  }

  @Test
  void theStudentSeesTheNeighboursAndRegionsChange() throws Exception {
    String arff =
        "@relation r\n"
            + "@attribute x numeric\n"
            + "@attribute y numeric\n"
            + "@attribute c {a,b}\n"
            + "@data\n"
            + "0,0,a\n"
            + "3,3,a\n"
            + "5,0,b\n"
            + "0,8,b\n"
            + "10,10,b\n"
            + "0,1000,a\n";
    Instances data = new Instances(new StringReader(arff));
    Classifier ibk =
        Data.scheme(
            ".lazy.IBk -K 1 -A \"weka.core.neighboursearch.LinearNNSearch -A"
                + " \\\"weka.core.EuclideanDistance -D\\\"\"");
    doAndWait(() -> tab.setScheme(ibk));
    doAndWait(() -> tab.setInstances(data));
    screen.openTab("k-NN");
    screen.awaitIdle();
    assertEquals(List.of("2"), screen.column("voters", "Row"));
    assertEquals(List.of("a"), screen.bars("vote"));
    choose("distance", 1);
    assertEquals(List.of("3"), screen.column("voters", "Row"));
    doAndWait(() -> screen.named(JCheckBox.class, "scaled").doClick(0));
    assertEquals(List.of("4"), screen.column("voters", "Row"));
    assertEquals(Set.of(0.0, 1.0), regions());
    doAndWait(() -> screen.named(JSpinner.class, "k").setValue(5));
    assertEquals(List.of("b", "a"), screen.bars("vote"));
    assertEquals(Set.of(1.0), regions());

    doAndWait(() -> screen.button("Draw over k").doClick(0));
    screen.awaitText("curveTable", "k  Percent correct");
  }

  private Set<Double> regions() throws Exception {
    DefaultXYZDataset cells = (DefaultXYZDataset) screen.plot("regions").getDataset(1);
    return IntStream.range(0, cells.getItemCount(0))
        .mapToObj(cell -> cells.getZValue(0, cell))
        .collect(Collectors.toSet());
  }
}
