package lazymeta;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import lazymeta.core.Metric;
import lazymeta.core.NativeLibrary;
import lazymeta.core.Neighbourhood;
import lazymeta.core.QueryRows;
import lazymeta.core.Settings;
import lazymeta.data.Groups;
import lazymeta.data.Schema;
import lazymeta.data.WallClock;
import lazymeta.engine.Assessment;
import lazymeta.engine.Explanation;
import lazymeta.engine.Policy;
import lazymeta.kernel.Kernel;
import lazymeta.kernel.SpaceKind;
import lazymeta.local.LocalLearner;
import lazymeta.model.Assessments;
import lazymeta.model.Model;
import lazymeta.model.PaperModel;
import lazymeta.options.Options;
import lazymeta.work.Measures;
import lazymeta.work.Reporter;
import weka.classifiers.Classifier;
import weka.classifiers.RandomizableSingleClassifierEnhancer;
import weka.classifiers.UpdateableBatchProcessor;
import weka.classifiers.UpdateableClassifier;
import weka.core.AdditionalMeasureProducer;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.LogHandler;
import weka.core.Option;
import weka.core.TechnicalInformation;
import weka.core.TechnicalInformationHandler;
import weka.core.UnassignedClassException;
import weka.core.UnsupportedAttributeTypeException;
import weka.core.WeightedAttributesHandler;
import weka.core.WeightedInstancesHandler;
import weka.gui.Logger;
import weka.gui.ProgrammaticProperty;

/**
 * A classifier that makes a model of its own for each query. Once built, it predicts from any
 * number of threads. Options other than the number of threads take effect at the next build.
 */
public abstract class LazyClassifier extends RandomizableSingleClassifierEnhancer
    implements AdditionalMeasureProducer,
        LogHandler,
        TechnicalInformationHandler,
        UpdateableBatchProcessor,
        UpdateableClassifier,
        WeightedAttributesHandler,
        WeightedInstancesHandler {
  private static final long serialVersionUID = 1L;

  /**
   * The Explorer sends a test set in batches of this size. We limit our own memory, so one large
   * batch is safe, and it lets us estimate the time left.
   */
  private static final String BATCH_SIZE = "1000000";

  private int numSlots;

  /** Null for none. */
  private String group;

  private transient volatile Model model;
  private transient Reporter reporter = new Reporter(getClass().getSimpleName());

  /** Starts with the default base learner. */
  protected LazyClassifier(Classifier base) {
    m_Classifier = base;
    m_BatchSize = BATCH_SIZE;
  }

  /** Builds the model that the current options ask for, on data that passed the capabilities. */
  protected abstract Model fit(Instances data) throws Exception;

  /** The rows and learner of a new model. It refuses bad values now, not at the first query. */
  protected final LocalLearner localLearner(Instances data, Metric metric) throws Exception {
    LocalLearner local =
        LocalLearner.of(data, Groups.find(getGroup(), data), learnerFor(data), metric, m_Seed);
    local.threads().setSlots(numSlots);
    local.dataset();
    return local;
  }

  /** The options of the subclass, for {@link #listOptions}. */
  protected abstract List<Option> ownOptions();

  /** The built model, for this package's tools. Throws if there is none. */
  public final Model model() {
    Model built = model;
    if (built == null) {
      throw new IllegalStateException(
          getClass().getSimpleName() + " has no model yet. Call buildClassifier first.");
    }
    return built;
  }

  /** The built model's attributes. */
  protected final Schema schema() {
    return model().training().schema();
  }

  /** Whether there is a model. */
  protected final boolean hasModel() {
    return model != null;
  }

  /** Where progress and notices go. */
  protected final Reporter reporter() {
    return reporter;
  }

  /** The base learner that a build on this data uses. */
  public Classifier learnerFor(Instances data) {
    return m_Classifier;
  }

  /** Runs WEKA's command line, as {@link WekaCommand} adapts it. */
  public static void runClassifier(Classifier scheme, String[] options) {
    WekaCommand.run(scheme, options);
  }

  @Override
  public void run(Object toRun, String[] options) {
    runClassifier((Classifier) toRun, options);
  }

  /** Builds a model. If that fails or is stopped, the earlier model stays. */
  @Override
  public void buildClassifier(Instances data) throws Exception {
    if (data.classIndex() < 0) {
      throw new UnassignedClassException("The data has no class. Call setClassIndex first.");
    }
    reporter.joinHost();
    Instances inputs = inputsOf(data);
    if (inputs.numAttributes() == 1) {
      reporter.once(
          data.relationName() + " has only the class",
          () -> ClassAdvice.forItAlone(data.classAttribute()));
      model =
          PaperModel.fit(
              localLearner(WallClock.of(data), Metric.SCALED),
              Neighbourhood.within(0, Kernel.INVERSE, false),
              SpaceKind.PLAIN,
              reporter);
      return;
    }
    try {
      getCapabilities().testWithFail(inputs);
    } catch (UnsupportedAttributeTypeException e) {
      throw ClassAdvice.addTo(Settings.withAdvice(e, inputs), this, inputs.classAttribute());
    }
    model = fit(WallClock.of(data));
  }

  /** The data without the attribute that {@code -group} names. */
  protected final Instances inputsOf(Instances data) {
    int place = Groups.find(getGroup(), data);
    if (place == Groups.NONE) {
      return data;
    }
    Instances inputs = new Instances(data);
    inputs.deleteAttributeAt(place);
    return inputs;
  }

  /** Adds a training row. No other thread may use the model meanwhile. */
  @Override
  public void updateClassifier(Instance row) throws Exception {
    model().add(row);
  }

  /** Learns and tunes as a build on all rows so far would. */
  @Override
  public void batchFinished() throws Exception {
    model().refit(reporter);
  }

  @Override
  public double[] distributionForInstance(Instance query) throws Exception {
    return schema().onClockOf(query, model().predict(query, reporter));
  }

  @Override
  public double[][] distributionsForInstances(Instances queries) throws Exception {
    double[][] answers = model().predict(queries, reporter);
    Arrays.setAll(answers, row -> schema().onClockOf(queries.get(row), answers[row]));
    return answers;
  }

  @Override
  public boolean implementsMoreEfficientBatchPrediction() {
    return true;
  }

  /** The rows and local models behind the prediction for one query. */
  public Explanation explain(Instance query) throws Exception {
    Explanation explanation = model().explain(QueryRows.of(schema().onOwnClock(query)), reporter);
    // Computed now, so that a later update cannot change it.
    explanation.eagerDistribution();
    return explanation;
  }

  /** The answers to some queries, each with how sure it is, why, and how unusual its row is. */
  public List<Assessment> assess(List<Instance> queries, Policy policy) throws Exception {
    return Assessments.of(model(), queries, policy, reporter);
  }

  /** The same with the default policy. */
  public List<Assessment> assess(List<Instance> queries) throws Exception {
    return assess(queries, Policy.DEFAULT);
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities result = super.getCapabilities();
    result.disable(Capability.STRING_ATTRIBUTES);
    result.disable(Capability.RELATIONAL_ATTRIBUTES);
    result.disable(Capability.STRING_CLASS);
    result.disable(Capability.RELATIONAL_CLASS);
    result.disableDependency(Capability.STRING_ATTRIBUTES);
    result.disableDependency(Capability.RELATIONAL_ATTRIBUTES);
    result.enable(Capability.MISSING_CLASS_VALUES);
    if (result.handles(Capability.NUMERIC_ATTRIBUTES)) {
      result.enable(Capability.DATE_ATTRIBUTES);
    }
    if (result.handles(Capability.BINARY_CLASS)) {
      result.enable(Capability.UNARY_CLASS);
    }
    return withOwnRules(result);
  }

  /** Allows data without rows, and a group that is a string. */
  protected final Capabilities withOwnRules(Capabilities capabilities) {
    if (!getGroup().isEmpty()) {
      capabilities.enable(Capability.STRING_ATTRIBUTES);
    }
    capabilities.setMinimumNumberInstances(0);
    return capabilities;
  }

  @Override
  public Enumeration<Option> listOptions() {
    List<Option> options = new ArrayList<>(ownOptions());
    options.add(Options.describe("group", "attribute", groupTipText() + " (default none)"));
    options.add(Options.describe("num-slots", "number", numSlotsTipText() + " (default 0)"));
    options.addAll(Collections.list(super.listOptions()));
    return Collections.enumeration(options);
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    setNumSlots(Options.whole("num-slots", options, 0));
    int seed = Options.whole("S", options, 1);
    setGroup(Options.text("group", options, ""));
    String batchSize = Options.text("batch-size", options, BATCH_SIZE);
    super.setOptions(options);
    setBatchSize(batchSize);
    setSeed(seed);
  }

  @Override
  public String[] getOptions() {
    List<String> options = new ArrayList<>(List.of("-num-slots", Integer.toString(numSlots)));
    if (!getGroup().isEmpty()) {
      Collections.addAll(options, "-group", group);
    }
    List<String> inherited = new ArrayList<>(List.of(super.getOptions()));
    // WEKA omits -batch-size only at its own default, which differs from ours.
    int at =
        inherited
            .subList(0, inherited.contains("--") ? inherited.indexOf("--") : inherited.size())
            .indexOf("-batch-size");
    if (at < 0) {
      Collections.addAll(options, "-batch-size", getBatchSize());
    } else if (getBatchSize().equals(BATCH_SIZE)) {
      inherited.subList(at, at + 2).clear();
    }
    options.addAll(inherited);
    return options.toArray(new String[0]);
  }

  @Override
  public void setClassifier(Classifier base) {
    super.setClassifier(Options.present("W", base));
  }

  public String groupTipText() {
    return "An attribute, by name or number from 1, whose value tells which rows belong together,"
        + " such as a subject. They are left out of validation together, and it is no"
        + " input.";
  }

  public String getGroup() {
    return Objects.requireNonNullElse(group, "");
  }

  public void setGroup(String group) {
    this.group = group;
  }

  public String numSlotsTipText() {
    return "The most threads that build and predict; 0 uses all cores. It changes no prediction.";
  }

  public int getNumSlots() {
    return numSlots;
  }

  public void setNumSlots(int numSlots) {
    this.numSlots = Options.notNegative("num-slots", numSlots);
    if (hasModel()) {
      model.threads().setSlots(numSlots);
    }
  }

  @Override
  public Logger getLog() {
    return reporter.log();
  }

  @Override
  @ProgrammaticProperty
  public void setLog(Logger log) {
    reporter.setLog(log);
  }

  @Override
  public Enumeration<String> enumerateMeasures() {
    return Collections.enumeration(Measures.NAMES);
  }

  @Override
  public double getMeasure(String name) {
    for (int index = 0; index < Measures.NAMES.size(); index++) {
      if (Measures.NAMES.get(index).equalsIgnoreCase(name)) {
        return hasModel() ? model.threads().measures().value(index) : Double.NaN;
      }
    }
    throw new IllegalArgumentException(name + " is no measure of " + getClass().getSimpleName());
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    return Citation.ofThePaper();
  }

  @Override
  public String getRevision() {
    return String.valueOf(LazyClassifier.class.getPackage().getImplementationVersion());
  }

  @Override
  public String toString() {
    String name = getClass().getSimpleName();
    if (!hasModel()) {
      return name + ": No model built yet.";
    }
    Model built = model;
    return String.join(
        "\n",
        name + ": a local model for each query",
        "",
        "Training rows:  " + built.training().rows().size(),
        "Runs on:        "
            + NativeLibrary.instructionSet()
            + ", threads: "
            + built.threads().count(),
        built.describe());
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    ModelRecord.write(model, out);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    reporter = new Reporter(getClass().getSimpleName());
    model = ModelRecord.read(in);
    if (model != null) {
      model.threads().setSlots(numSlots);
    }
  }
}
