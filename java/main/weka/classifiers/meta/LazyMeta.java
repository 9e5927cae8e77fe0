package weka.classifiers.meta;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import lazymeta.LazyClassifier;
import lazymeta.core.EnumNames;
import lazymeta.core.Metric;
import lazymeta.core.Neighbourhood;
import lazymeta.kernel.Distance;
import lazymeta.kernel.Kernel;
import lazymeta.kernel.SpaceKind;
import lazymeta.model.Model;
import lazymeta.model.PaperModel;
import lazymeta.options.Extents;
import lazymeta.options.Options;
import weka.classifiers.trees.J48;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Utils;
import weka.core.WeightedAttributesHandler;
import weka.core.WeightedInstancesHandler;

/**
 * Makes any learner lazy: for each query it copies the training rows nearby, the nearer the more
 * often, and trains the base learner on those copies alone.
 */
public class LazyMeta extends LazyClassifier {
  private static final long serialVersionUID = 1L;
  private static final String MEASURE_RADIUS = "measureRadius";
  private static final String MEASURE_K = "measureK";

  /** NaN asks for the automatic choice. */
  private double radius = Double.NaN;

  private int k;
  private Kernel kernel = Kernel.INVERSE;
  private Distance distance = Distance.EUCLIDEAN;
  private boolean normalize = true;
  private boolean useWeights;

  /** Null for the plain one. */
  private SpaceKind space;

  /** J48 within an automatic radius. */
  public LazyMeta() {
    super(new J48());
  }

  /** Runs WEKA's usual command line. */
  public static void main(String[] args) {
    runClassifier(new LazyMeta(), args);
  }

  public String globalInfo() {
    return "Trains the base learner anew for each query, on the training rows near that query."
        + " The nearer a row, the more often it is copied. Where no row is near enough, the"
        + " learner trained on all rows answers.\n\nFor more information, see:\n\n"
        + getTechnicalInformation();
  }

  @Override
  protected String defaultClassifierString() {
    return J48.class.getName();
  }

  @Override
  protected Model fit(Instances data) throws Exception {
    if (useWeights && !(m_Classifier instanceof WeightedInstancesHandler)) {
      throw new IllegalArgumentException(
          "-weights needs a base learner that uses instance weights, and "
              + m_Classifier.getClass().getName()
              + " ignores them. Drop -weights to give it copies.");
    }
    if (getSpace() != SpaceKind.PLAIN && (distance != Distance.EUCLIDEAN || !normalize)) {
      throw new IllegalArgumentException(
          "A learned space brings its own distance and scale. Drop -distance and -no-normalize, or"
              + " -space.");
    }
    if (!(m_Classifier instanceof WeightedAttributesHandler)
        && !inputsOf(data).allAttributeWeightsIdentical()) {
      throw new IllegalArgumentException(
          "The attributes have weights, and the base learner, "
              + m_Classifier.getClass().getSimpleName()
              + ", takes none. Set them to 1, or wrap it in FilteredClassifier.");
    }
    return PaperModel.fit(
        localLearner(data, new Metric(distance, normalize)),
        neighbourhood(),
        getSpace(),
        reporter());
  }

  /** The neighbourhood that the options ask for, which may leave its extent open. */
  public Neighbourhood neighbourhood() {
    return k != 0
        ? Neighbourhood.nearest(k, kernel, useWeights)
        : Neighbourhood.within(radius, kernel, useWeights);
  }

  private PaperModel paperModel() {
    return (PaperModel) model();
  }

  @Override
  public Enumeration<String> enumerateMeasures() {
    List<String> names = Collections.list(super.enumerateMeasures());
    Collections.addAll(names, MEASURE_RADIUS, MEASURE_K);
    return Collections.enumeration(names);
  }

  @Override
  public double getMeasure(String name) {
    if (MEASURE_K.equalsIgnoreCase(name)) {
      return hasModel() ? paperModel().neighbourhood().k() : Double.NaN;
    }
    if (!MEASURE_RADIUS.equalsIgnoreCase(name)) {
      return super.getMeasure(name);
    }
    return hasModel() ? paperModel().neighbourhood().radius() : Double.NaN;
  }

  @Override
  protected List<Option> ownOptions() {
    return List.of(
        Options.describe("R", "number|auto", radiusTipText() + " (default auto)"),
        Options.describe("K", "number|auto", numNeighboursTipText() + " (default 0)"),
        Options.describe(
            "kernel", EnumNames.choices(Kernel.class), kernelTipText() + " (default inverse)"),
        Options.describe(
            "distance",
            EnumNames.choices(Distance.class),
            distanceTipText() + " (default euclidean)"),
        Options.describe(
            "space", EnumNames.choices(SpaceKind.class), spaceTipText() + " (default plain)"),
        Options.describe("weights", "", useWeightsTipText()),
        Options.describe("no-normalize", "", "Measures distances on the values as given."));
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    setRadius(Extents.parseRadius(Options.text("R", options, "auto")));
    setNumNeighbours(Extents.parseNeighbours(Options.text("K", options, "0")));
    setKernel(Options.choice("kernel", options, Kernel.INVERSE));
    setDistance(Options.choice("distance", options, Distance.EUCLIDEAN));
    setSpace(Options.choice("space", options, SpaceKind.PLAIN));
    setUseWeights(Utils.getFlag("weights", options));
    setNormalize(!Utils.getFlag("no-normalize", options));
    super.setOptions(options);
  }

  @Override
  public String[] getOptions() {
    List<String> options =
        new ArrayList<>(
            k == 0
                ? List.of("-R", Extents.radiusText(radius))
                : List.of("-K", Extents.neighboursText(k)));
    Collections.addAll(
        options, "-kernel", EnumNames.of(kernel), "-distance", EnumNames.of(distance));
    if (getSpace() != SpaceKind.PLAIN) {
      Collections.addAll(options, "-space", EnumNames.of(space));
    }
    if (useWeights) {
      options.add("-weights");
    }
    if (!normalize) {
      options.add("-no-normalize");
    }
    Collections.addAll(options, super.getOptions());
    return options.toArray(new String[0]);
  }

  public String radiusTipText() {
    return "Selects the rows that are nearer than this share of the farthest row's distance."
        + " 0 is the eager learner, and 'auto' chooses by validation on the training data.";
  }

  /**
   * The radius. It is {@link Extents#AUTO_RADIUS} for the automatic choice, and {@link
   * Extents#UNUSED_RADIUS} while k is in use.
   */
  public double getRadius() {
    return k == 0 ? radius : Extents.UNUSED_RADIUS;
  }

  public void setRadius(double radius) {
    if (radius != Extents.UNUSED_RADIUS) {
      this.radius = Double.isNaN(radius) ? radius : Extents.fixedRadius(radius);
    }
  }

  public String numNeighboursTipText() {
    return "Selects this many nearest rows and their ties in place of a radius. 0 uses the radius,"
        + " and 'auto' chooses by validation.";
  }

  public int getNumNeighbours() {
    return k;
  }

  public void setNumNeighbours(int k) {
    this.k = k == Extents.AUTO_K ? k : Options.notNegative("K", k);
  }

  public String kernelTipText() {
    return "How a selected row's weight falls with its distance. The paper's kernel is the"
        + " inverse.";
  }

  public Kernel getKernel() {
    return kernel;
  }

  public void setKernel(Kernel kernel) {
    this.kernel = Options.present("kernel", kernel);
  }

  public String distanceTipText() {
    return "How the differences in single attributes add up to a distance.";
  }

  public Distance getDistance() {
    return distance;
  }

  public void setDistance(Distance distance) {
    this.distance = Options.present("distance", distance);
  }

  public String spaceTipText() {
    return "Measures distances in a space that is learned from the class, as LazyBlend does. 'auto'"
        + " takes the one that validates best. The base learner always sees the values as"
        + " given.";
  }

  public SpaceKind getSpace() {
    return Objects.requireNonNullElse(space, SpaceKind.PLAIN);
  }

  public void setSpace(SpaceKind space) {
    this.space = Options.present("space", space);
  }

  public String useWeightsTipText() {
    return "Gives the base learner each selected row once, with a weight in place of copies.";
  }

  public boolean getUseWeights() {
    return useWeights;
  }

  public void setUseWeights(boolean useWeights) {
    this.useWeights = useWeights;
  }

  public String normalizeTipText() {
    return "Scales numeric attributes to their training ranges for the distance. The base learner"
        + " always sees the values as given.";
  }

  public boolean getNormalize() {
    return normalize;
  }

  public void setNormalize(boolean normalize) {
    this.normalize = normalize;
  }
}
