package lazymeta.gui;

import java.awt.BorderLayout;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JSplitPane;
import javax.swing.JTabbedPane;
import javax.swing.JTextArea;
import lazymeta.engine.Policy;
import lazymeta.files.DataFiles;
import lazymeta.files.TrainingFile;
import lazymeta.report.PlainText;
import lazymeta.workbench.ListedRow;
import lazymeta.workbench.Subject;
import lazymeta.workbench.Tally;
import lazymeta.workbench.Trial;
import lazymeta.workbench.Workbench;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyBlend;
import weka.core.Attribute;
import weka.core.Instances;
import weka.gui.GenericObjectEditor;
import weka.gui.Logger;
import weka.gui.PropertyPanel;
import weka.gui.explorer.Explorer;

/** The Explorer's Lazy tab: a workbench for one lazy model, which scores rows and explains each. */
public final class LazyPanel extends JPanel implements Explorer.ExplorerPanel, Explorer.LogHandler {
  private static final long serialVersionUID = 1L;
  private static final double LIST_SHARE = 0.42;
  private static final String CLICK_A_ROW = "Click a row to see how it is predicted.";

  private final transient GenericObjectEditor editor = new GenericObjectEditor();
  private final JComboBox<String> classChoice = Widgets.choice("class");
  private final JComboBox<String> idChoice = Widgets.choice("id");
  private final JButton fromClassify =
      Widgets.button(
          "From Classify...",
          "Takes a model from the result list of the Classify tab",
          this::offerResults);
  private final JButton build =
      Widgets.button("Build", "Builds the scheme on all rows", this::build);
  private final JButton open =
      Widgets.button(
          "Open model...",
          "Opens a model that WEKA or LazyPredict saved",
          () -> Dialogs.open(this, "Saved model").ifPresent(this::openModel));
  private final JTabbedPane views = new JTabbedPane();
  private final JTextArea modelName = Widgets.status("modelName");
  private final Jobs jobs = new Jobs();
  private final RowsView rows = new RowsView(jobs, this::rowSelected, this::judge);
  private final PolicyChoice policy = new PolicyChoice(this::policyChanged);
  private final QualityView quality = new QualityView(policy::choose);
  private final Saving saving = new Saving(jobs, modelName::setText);
  private final WhyView why = new WhyView();
  private final PlotView plot = new PlotView(jobs);
  private final LocalModelView localModel = new LocalModelView();
  private final AttributesView attributes = new AttributesView();
  private final CurveView curve = new CurveView(jobs);
  private final LessonView lesson = new LessonView(jobs);
  private Explorer explorer;
  private transient Setup setup;

  /** Null until a model is built or taken. */
  private transient Workbench bench;

  /** An empty tab, with LazyBlend chosen. */
  public LazyPanel() {
    super(new BorderLayout());
    editor.setClassType(Classifier.class);
    editor.setValue(new LazyBlend());
    editor.addPropertyChangeListener(event -> choicesChanged());
    classChoice.addActionListener(event -> choicesChanged());
    idChoice.addActionListener(event -> choicesChanged());
    idChoice.setToolTipText(
        "The column that names the rows. A model built here does not learn from it.");

    views.setName("views");
    views.addTab("Why", why);
    views.addTab("Quality", quality);
    views.addTab("Plot", plot);
    views.addTab("Local model", localModel);
    views.addTab("Attributes", attributes);
    views.addTab("Curve", curve);
    views.addTab("k-NN", lesson);
    add(controls(), BorderLayout.NORTH);
    add(Widgets.split(JSplitPane.HORIZONTAL_SPLIT, rows, views, LIST_SHARE));
    setHasData(false);
    modelName.setText("No data yet. Open a CSV file here, or any file in Preprocess.");
  }

  private JPanel controls() {
    JPanel scheme = new JPanel(new BorderLayout());
    scheme.setBorder(BorderFactory.createTitledBorder("Scheme"));
    scheme.add(new PropertyPanel(editor));
    scheme.add(
        Widgets.button(
            "Open CSV...",
            "Reads a CSV file as LazyPredict does, and makes it the Explorer's data",
            () -> Dialogs.open(this, "Training data").ifPresent(this::openData)),
        BorderLayout.EAST);
    JPanel status = new JPanel(new BorderLayout());
    status.setBorder(BorderFactory.createEmptyBorder(0, 0, 0, 2));
    status.add(modelName);
    status.add(Widgets.line(policy, jobs), BorderLayout.EAST);

    JPanel controls = new JPanel(new BorderLayout());
    controls.add(scheme, BorderLayout.NORTH);
    controls.add(
        Widgets.line("Class", classChoice, "ID", idChoice, build, fromClassify, open, saving));
    controls.add(status, BorderLayout.SOUTH);
    return controls;
  }

  private void setHasData(boolean hasData) {
    Stream.of(build, fromClassify, open, views).forEach(control -> control.setEnabled(hasData));
  }

  /** Makes a file's rows the Explorer's data. How they were read goes to the log. */
  void openData(File file) {
    jobs.start(
        Jobs.Kind.DATA,
        job -> {
          TrainingFile read = new DataFiles().training(file.getPath(), "", true);
          job.logMessage(read.summary(""));
          return read.rowsWith(Workbench.likelyId(read.all()).map(Attribute::name).orElse(""));
        },
        data -> explorer.getPreprocessPanel().setInstances(data),
        modelName::setText);
  }

  /** Chooses the scheme, as the Choose button does. */
  public void setScheme(Classifier scheme) {
    editor.setValue(scheme);
  }

  @Override
  public void setInstances(Instances given) {
    Instances data =
        withClass(given, given.classIndex() >= 0 ? given.classIndex() : given.numAttributes() - 1);
    Widgets.offerAttributes(classChoice, data, data.classIndex());
    Widgets.offerAttributes(
        idChoice, data, Workbench.likelyId(data).map(id -> id.index() + 1).orElse(0), "None");
    setHasData(true);
    use(data, 0);
  }

  private static Instances withClass(Instances data, int classIndex) {
    Instances copy = new Instances(data);
    copy.setClassIndex(classIndex);
    return copy;
  }

  /**
   * Drops the model, which no longer fits the choices. If a row is selected, builds a new model to
   * explain it.
   */
  private void choicesChanged() {
    if (setup != null) {
      int selected = rows.selectedInData();
      int classIndex = classChoice.getSelectedIndex();
      use(
          classIndex == setup.data.classIndex() ? setup.data : withClass(setup.data, classIndex),
          selected);
      if (selected > 0) {
        build();
      }
    }
  }

  private void use(Instances data, int selected) {
    int id = idChoice.getSelectedIndex() - 1;
    setup =
        new Setup(
            (Classifier) editor.getValue(),
            data,
            id < 0 || id == data.classIndex() ? "" : data.attribute(id).name());
    jobs.cancelAll();
    dropModel(selected);
    modelName.setText("No model yet. Build one, or take one from Classify or a file.");
    curve.use(setup);
    lesson.use(setup);
  }

  private void dropModel(int selected) {
    bench = null;
    Stream.of(Jobs.Kind.LIST, Jobs.Kind.DECISIONS, Jobs.Kind.QUALITY, Jobs.Kind.ATTRIBUTES)
        .forEach(jobs::cancel);
    rows.showData(setup.data, selected);
    attributes.say("There is no model yet.");
    quality.say("There is no model yet.");
    policy.setVisible(false);
    saving.offerModel(null);
    say(CLICK_A_ROW);
  }

  private void say(String message) {
    Stream.of(Jobs.Kind.EXPLANATION, Jobs.Kind.LOCAL_MODEL).forEach(jobs::cancel);
    why.say(message);
    plot.say(message);
    localModel.say(message);
  }

  private void build() {
    Setup chosen = setup;
    load("Built here", job -> Workbench.build(chosen.scheme, chosen.data, chosen.id, job));
  }

  /** Takes the model in a file. */
  void openModel(File file) {
    Setup chosen = setup;
    load("From " + file.getName(), job -> Workbench.open(file.getPath(), chosen.data, chosen.id));
  }

  private void offerResults() {
    JPopupMenu menu = new JPopupMenu();
    Setup chosen = setup;
    for (ClassifyResult result : ClassifyResult.allIn(explorer)) {
      // A result's name may come from a file. The leading space rules out HTML.
      menu.add(" " + PlainText.line(result.name))
          .addActionListener(event ->
              load(
                  "From Classify, " + result.name,
                  job -> Workbench.of(result.model, result.header, chosen.data, chosen.id)));
    }
    if (menu.getComponentCount() == 0) {
      menu.add("Classify has no LazyBlend, LazyMeta, IBk or LWL model yet").setEnabled(false);
    }
    menu.show(fromClassify, 0, fromClassify.getHeight());
  }

  private void load(String origin, Job.Work<Workbench> work) {
    dropModel(rows.selectedInData());
    modelName.setText("Getting the model ready...");
    say("Getting the model ready...");
    jobs.start(
        Jobs.Kind.MODEL,
        work,
        model -> take(model, origin),
        cause -> {
          modelName.setText("No model.");
          fail(cause);
        });
  }

  private void take(Workbench model, String origin) {
    bench = model;
    modelName.setText(PlainText.line(origin + ": " + model));
    say(CLICK_A_ROW);
    plot.setModel(model);
    saving.offerModel(model);
    policy.offer(model.model().subject().target(), model.training().prior());
    rows.showModel(model, policy.policy());
    quality.say("Scoring the rows...");
    rank();
  }

  private void policyChanged() {
    rows.setPolicy(policy.policy());
    rank();
    rows.selected().ifPresent(this::explain);
  }

  private void rank() {
    Subject subject = bench.model().subject();
    Policy chosen = policy.policy();
    attributes.say("Ranking the attributes...");
    jobs.start(
        Jobs.Kind.ATTRIBUTES,
        job -> subject.assessments(chosen).importance(),
        importance -> {
          attributes.show(importance, subject.target(), chosen);
          lesson.prefer(importance.stream().map(each -> each.attribute().name()).toList());
        },
        attributes::say);
  }

  /** Shows the model's quality on the new rows that are listed, or else in validation. */
  private void judge(Tally newRows) {
    saving.offerReport(newRows, rows.listed().sources());
    jobs.start(
        Jobs.Kind.QUALITY,
        job -> Trial.decisive(newRows.validation(), newRows.trial()),
        quality::show,
        quality::say);
  }

  private void fail(String cause) {
    say(cause);
    rows.clearSelection();
  }

  private void rowSelected() {
    if (rows.selectedInData() > 0) {
      lesson.askRow(rows.selectedInData());
    }
    if (bench == null) {
      if (rows.selectedInData() > 0 && !jobs.isRunning(Jobs.Kind.MODEL)) {
        build();
      }
    } else {
      rows.selected().ifPresentOrElse(this::explain, () -> say(CLICK_A_ROW));
    }
  }

  private void explain(ListedRow row) {
    Workbench model = bench;
    List<String> columns = rows.listed().columns();
    Policy chosen = policy.policy();
    say("Explaining row " + row.number() + "...");
    jobs.start(
        Jobs.Kind.EXPLANATION,
        job -> model.explain(row, chosen),
        explained -> {
          why.show(model, explained, columns);
          plot.show(explained);
          jobs.start(
              Jobs.Kind.LOCAL_MODEL,
              job -> Finding.allOf(explained, job),
              localModel::showAll,
              localModel::say);
        },
        this::fail);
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
    return "Score rows with a lazy model, and see the cases behind each answer";
  }
}
