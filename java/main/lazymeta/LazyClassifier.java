package lazymeta;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import lazymeta.core.Metric;
import lazymeta.core.NativeLibrary;
import lazymeta.core.Settings;
import lazymeta.engine.Explanation;
import lazymeta.format.ModelRecord;
import lazymeta.local.LocalLearner;
import lazymeta.model.Model;
import lazymeta.work.Measures;
import lazymeta.work.Reporter;
import weka.classifiers.Classifier;
import weka.classifiers.RandomizableSingleClassifierEnhancer;
import weka.core.AdditionalMeasureProducer;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.LogHandler;
import weka.core.Option;
import weka.core.TechnicalInformation;
import weka.core.TechnicalInformation.Field;
import weka.core.TechnicalInformationHandler;
import weka.core.UnassignedClassException;
import weka.core.UnsupportedAttributeTypeException;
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
        WeightedInstancesHandler {
  private static final long serialVersionUID = 1L;

  private int numSlots;
  private transient volatile Model model;
  private transient Reporter reporter = new Reporter(getClass().getSimpleName());

  /** Starts with the default base learner. */
  protected LazyClassifier(Classifier base) {
    m_Classifier = base;
  }

  /** Builds the model that the current options ask for, on data that passed the capabilities. */
  protected abstract Model fit(Instances data) throws Exception;

  /** The rows and learner of a new model. It refuses bad values now, not at the first query. */
  protected final LocalLearner localLearner(Instances data, Metric metric) throws Exception {
    LocalLearner local = LocalLearner.of(data, learnerFor(data), metric, m_Seed);
    local.threads().setSlots(numSlots);
    local.dataset();
    return local;
  }

  /** The options of the subclass, for {@link #listOptions}. */
  protected abstract List<Option> ownOptions();

  /** The built model. Throws if there is none. */
  protected final Model model() {
    Model built = model;
    if (built == null) {
      throw new IllegalStateException(
          getClass().getSimpleName() + " has no model yet. Call buildClassifier first.");
    }
    return built;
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

  /** Builds a model. If that fails or is stopped, the earlier model stays. */
  @Override
  public void buildClassifier(Instances data) throws Exception {
    if (data.classIndex() < 0) {
      throw new UnassignedClassException("The data has no class. Call setClassIndex first.");
    }
    try {
      getCapabilities().testWithFail(data);
    } catch (UnsupportedAttributeTypeException e) {
      throw Settings.withAdvice(e, data);
    }
    model = fit(data);
  }

  @Override
  public double[] distributionForInstance(Instance query) throws Exception {
    return model().predict(query, reporter);
  }

  @Override
  public double[][] distributionsForInstances(Instances queries) throws Exception {
    return model().predict(queries, reporter);
  }

  @Override
  public boolean implementsMoreEfficientBatchPrediction() {
    return true;
  }

  /** The rows and local models behind the prediction for one query. */
  public Explanation explain(Instance query) throws Exception {
    return model().explain(query, reporter);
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
    result.setMinimumNumberInstances(0);
    return result;
  }

  @Override
  public Enumeration<Option> listOptions() {
    List<Option> options = new ArrayList<>(ownOptions());
    options.add(Options.describe("num-slots", "number", numSlotsTipText() + " (default 0)"));
    options.addAll(Collections.list(super.listOptions()));
    return Collections.enumeration(options);
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    setNumSlots(Options.whole("num-slots", options, 0));
    int seed = Options.whole("S", options, 1);
    super.setOptions(options);
    setSeed(seed);
  }

  @Override
  public String[] getOptions() {
    List<String> options = new ArrayList<>(List.of("-num-slots", Integer.toString(numSlots)));
    Collections.addAll(options, super.getOptions());
    return options.toArray(new String[0]);
  }

  @Override
  public void setClassifier(Classifier base) {
    super.setClassifier(Options.present("W", base));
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
      model.local().threads().setSlots(numSlots);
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
        return hasModel() ? model.local().measures().value(index) : Double.NaN;
      }
    }
    throw new IllegalArgumentException(name + " is no measure of " + getClass().getSimpleName());
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    TechnicalInformation paper = new TechnicalInformation(TechnicalInformation.Type.INPROCEEDINGS);
    paper.setValue(Field.AUTHOR, "I. M. Galvan and J. M. Valls and N. Lecomte and P. Isasi");
    paper.setValue(Field.TITLE, "A Lazy Approach for Machine Learning Algorithms");
    paper.setValue(Field.BOOKTITLE, "Artificial Intelligence Applications and Innovations III");
    paper.setValue(Field.YEAR, "2009");
    return paper;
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
    LocalLearner local = built.local();
    return String.join(
        "\n",
        name + ": a local model for each query",
        "",
        "Training rows:  " + local.training().rows().size(),
        "Runs on:        "
            + NativeLibrary.instructionSet()
            + ", threads: "
            + local.threads().count(),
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
      model.local().threads().setSlots(numSlots);
    }
  }
}
