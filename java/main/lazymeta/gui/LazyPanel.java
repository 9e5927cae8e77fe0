package lazymeta.gui;

import java.awt.BorderLayout;
import java.awt.FlowLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import lazymeta.tools.ExplainedRow;
import lazymeta.tools.PlainText;
import lazymeta.tools.RadiusSweep;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.Attribute;
import weka.core.Instances;
import weka.gui.GenericObjectEditor;
import weka.gui.Logger;
import weka.gui.PropertyPanel;
import weka.gui.explorer.Explorer;

/** The Explorer's Lazy tab: explains any row of the loaded data, and draws the radius curve. */
public final class LazyPanel extends JPanel implements Explorer.ExplorerPanel, Explorer.LogHandler {
  private static final long serialVersionUID = 1L;

  private final transient GenericObjectEditor editor = new GenericObjectEditor();
  private final JComboBox<String> classChoice = Widgets.choice("class");
  private final JTable rows = Widgets.table("rows");
  private final JTabbedPane results = new JTabbedPane();
  private final ExplanationView explanation = new ExplanationView();
  private final CurveView curve = new CurveView();
  private final Jobs jobs = new Jobs(this::stopped);
  private Explorer explorer;

  /** The tab's own copy. Jobs read it, so it is replaced and never changed. */
  private Instances data;

  /** An empty tab, with LazyMeta chosen. */
  public LazyPanel() {
    super(new BorderLayout());
    editor.setClassType(Classifier.class);
    editor.setValue(new LazyMeta());
    editor.addPropertyChangeListener(event -> explainSelectedRow());
    classChoice.addActionListener(event -> use(data, classChoice.getSelectedIndex()));
    rows.setAutoResizeMode(JTable.AUTO_RESIZE_OFF);
    rows.getSelectionModel()
        .addListSelectionListener(
            event -> {
              if (!event.getValueIsAdjusting()) {
                explainSelectedRow();
              }
            });
    results.addTab("Explanation", explanation);
    results.addTab("Radius curve", curve);
    add(controls(), BorderLayout.NORTH);
    add(Widgets.split(JSplitPane.HORIZONTAL_SPLIT, new JScrollPane(rows), results, 0.26));
  }

  private JPanel controls() {
    JPanel scheme = new JPanel(new BorderLayout());
    scheme.setBorder(BorderFactory.createTitledBorder("Scheme"));
    scheme.add(new PropertyPanel(editor));
    JButton drawCurve = new JButton("Draw radius curve");
    drawCurve.addActionListener(event -> drawCurve());
    JPanel choices = new JPanel(new FlowLayout(FlowLayout.LEFT, 6, 0));
    choices.add(new JLabel("Class"));
    choices.add(classChoice);
    choices.add(drawCurve);
    JPanel actions = new JPanel(new BorderLayout());
    actions.setBorder(BorderFactory.createEmptyBorder(4, 0, 6, 6));
    actions.add(choices, BorderLayout.WEST);
    actions.add(jobs);
    JPanel controls = new JPanel(new BorderLayout());
    controls.add(scheme, BorderLayout.NORTH);
    controls.add(actions);
    return controls;
  }

  /** Chooses the scheme, as the Choose button does. */
  public void setScheme(Classifier scheme) {
    editor.setValue(scheme);
  }

  @Override
  public void setInstances(Instances given) {
    int classIndex = given.classIndex() >= 0 ? given.classIndex() : given.numAttributes() - 1;
    Widgets.offerAttributes(classChoice, given, classIndex);
    use(given, classIndex);
  }

  private void use(Instances given, int classIndex) {
    jobs.cancelAll();
    rows.clearSelection();
    Instances copy = new Instances(given);
    copy.setClassIndex(classIndex);
    data = copy;
    // The class comes first, where it is seen without scrolling.
    List<Attribute> attributes = Collections.list(copy.enumerateAttributes());
    attributes.add(0, copy.classAttribute());
    List<String> columns = new ArrayList<>(List.of("Row"));
    attributes.forEach(attribute -> columns.add(PlainText.line(attribute.name())));
    rows.setModel(
        Widgets.cells(
            columns,
            copy.size(),
            (row, column) -> {
              if (column == 0) {
                return Integer.toString(row + 1);
              }
              Attribute attribute = attributes.get(column - 1);
              return PlainText.value(attribute, copy.get(row).value(attribute));
            }));
    rows.getColumnModel().getColumn(0).setPreferredWidth(55);
    rows.getColumnModel().getColumn(1).setPreferredWidth(140);
    explanation.setData(copy);
    curve.say("Press \"Draw radius curve\" to cross-validate the scheme across radii.");
  }

  private void explainSelectedRow() {
    int number = rows.getSelectedRow() + 1;
    if (number == 0) {
      return;
    }
    Classifier scheme = (Classifier) editor.getValue();
    Instances current = data;
    explanation.say("Explaining row " + number + "...");
    results.setSelectedComponent(explanation);
    jobs.start(
        Jobs.Kind.EXPLANATION,
        job -> Finding.allOf(ExplainedRow.leftOut(scheme, current, number, job), job),
        explanation::showAll,
        explanation::say);
  }

  private void drawCurve() {
    Classifier scheme = (Classifier) editor.getValue();
    Instances current = data;
    curve.say("Cross-validating...");
    results.setSelectedComponent(curve);
    jobs.start(
        Jobs.Kind.CURVE,
        job -> {
          RadiusSweep sweep = RadiusSweep.of(scheme, current, job);
          return sweep.run(
              sweep.radii(), RadiusSweep.FOLDS, 1, RadiusSweep.MOST_ROWS, job::advanceTo);
        },
        curve::showCurve,
        curve::say);
  }

  private void stopped(Jobs.Kind kind) {
    if (kind == Jobs.Kind.CURVE) {
      curve.say("Stopped.");
    } else {
      explanation.say("Stopped.");
      // A second click on the same row should start again.
      rows.clearSelection();
    }
  }

  @Override
  public void removeNotify() {
    jobs.cancelAll();
    super.removeNotify();
  }

  @Override
  public void setLog(Logger log) {
    jobs.setLog(log);
  }

  @Override
  public void setExplorer(Explorer parent) {
    explorer = parent;
  }

  @Override
  public Explorer getExplorer() {
    return explorer;
  }

  @Override
  public String getTabTitle() {
    return "Lazy";
  }

  @Override
  public String getTabTitleToolTip() {
    return "See the rows and local models behind lazy predictions";
  }
}
