package lazymeta;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import lazymeta.engine.Engine;
import lazymeta.engine.Explainer;
import lazymeta.engine.Explanation;
import lazymeta.engine.Measures;
import lazymeta.engine.Predictor;
import lazymeta.engine.Reporter;
import lazymeta.kernel.NativeLibrary;
import lazymeta.kernel.Settings;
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
 * A classifier that trains its base learner anew for each query. Once built, it predicts from any
 * number of threads. Options other than the number of threads take effect at the next build.
 */
public abstract class LazyClassifier extends RandomizableSingleClassifierEnhancer
    implements AdditionalMeasureProducer,
        LogHandler,
        TechnicalInformationHandler,
        WeightedInstancesHandler {
  private static final long serialVersionUID = 1L;

  private int numSlots;
  private transient volatile FittedModel model;
  private transient Reporter reporter = new Reporter(getClass().getSimpleName());

  /** Starts with the default base learner. */
  protected LazyClassifier(Classifier base) {
    m_Classifier = base;
  }

  /** The strategy that the current options ask for. Throws if they contradict each other. */
  protected abstract Strategy strategy();

  /** The options of the subclass, for {@link #listOptions}. */
  protected abstract List<Option> ownOptions();

  /** The built model. Throws if there is none. */
  protected final FittedModel model() {
    FittedModel built = model;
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
    Strategy strategy = strategy();
    try {
      getCapabilities().testWithFail(data);
    } catch (UnsupportedAttributeTypeException e) {
      throw Settings.withAdvice(e, data);
    }
    Engine engine = new Engine(data, learnerFor(data), m_Seed);
    engine.setSlots(numSlots);
    model = FittedModel.fit(engine, strategy, reporter);
  }

  @Override
  public double[] distributionForInstance(Instance query) throws Exception {
    return predictor().predict(query);
  }

  @Override
  public double[][] distributionsForInstances(Instances queries) throws Exception {
    return predictor().predict(queries);
  }

  @Override
  public boolean implementsMoreEfficientBatchPrediction() {
    return true;
  }

  private Predictor predictor() throws Exception {
    FittedModel built = model();
    return new Predictor(built.engine(), built.plan(reporter), reporter);
  }

  /** The rows and local models behind the prediction for one query. */
  public Explanation explain(Instance query) throws Exception {
    FittedModel built = model();
    return Explainer.explain(built.engine(), built.plan(reporter), query);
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
    return "The most threads that train local models; 0 uses all cores. It changes no prediction.";
  }

  public int getNumSlots() {
    return numSlots;
  }

  public void setNumSlots(int numSlots) {
    this.numSlots = Options.notNegative("num-slots", numSlots);
    if (hasModel()) {
      model.engine().setSlots(numSlots);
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
        return hasModel() ? model.engine().measures().value(index) : Double.NaN;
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
    FittedModel built = model;
    Engine engine = built.engine();
    String choice;
    try {
      choice = built.describe(reporter);
    } catch (Exception e) {
      choice = "No neighbourhood could be chosen: " + e + "\n";
    }
    return String.join(
        "\n",
        name + ": a local model for each query",
        "",
        "Base learner:   " + engine.learner(),
        "Training rows:  " + engine.training().rows().size(),
        "Runs on:        " + NativeLibrary.instructionSet() + ", threads: " + engine.threads(),
        choice);
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    SaveFormat.write(out);
    out.writeObject(model);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    SaveFormat.check(in);
    reporter = new Reporter(getClass().getSimpleName());
    model = (FittedModel) in.readObject();
    if (model != null) {
      model.engine().setSlots(numSlots);
    }
  }
}
