package weka.filters.supervised.instance;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import lazymeta.core.Blend;
import lazymeta.data.Groups;
import lazymeta.data.TrainingSet;
import lazymeta.data.WallClock;
import lazymeta.model.BlendModel;
import lazymeta.options.Options;
import lazymeta.tools.CleanCommand;
import weka.classifiers.meta.LazyBlend;
import weka.core.Attribute;
import weka.core.Capabilities;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Utils;
import weka.core.WeightedInstancesHandler;
import weka.filters.SimpleBatchFilter;
import weka.filters.SupervisedFilter;

/** Flags or removes the rows whose class their neighbours contradict most. */
public class LazyClean extends SimpleBatchFilter
    implements SupervisedFilter, WeightedInstancesHandler {
  private static final long serialVersionUID = 1L;
  private static final double DEFAULT_PERCENT = 5;

  private double percent = DEFAULT_PERCENT;
  private boolean remove;
  private int seed = 1;

  /** Null for none. */
  private String group;

  /** Flags up to 5 % of the rows. */
  public LazyClean() {}

  /** Runs its command line. */
  public static void main(String[] args) {
    CleanCommand.runFor(new LazyClean(), args);
  }

  @Override
  public void run(Object toRun, String[] options) {
    CleanCommand.runFor((LazyClean) toRun, options);
  }

  @Override
  public String globalInfo() {
    return "Finds the rows whose class their neighbours contradict most. LazyBlend predicts each"
        + " row without having seen it. The attribute 'suspicion' runs from 0 to 1, and is"
        + " above one half where the row is contradicted. 'suspect' flags the worst of"
        + " those. Both tell of the class, so remove them before learning. Rows after the"
        + " first batch are never judged.";
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities result = new LazyBlend().getCapabilities();
    result.setOwner(this);
    return result;
  }

  @Override
  protected Instances determineOutputFormat(Instances input) {
    Instances output = new Instances(input, 0);
    if (!remove) {
      // They go first, so that the class stays last.
      output.insertAttributeAt(new Attribute("suspect", List.of("no", "yes")), 0);
      output.insertAttributeAt(new Attribute("suspicion"), 0);
    }
    return output;
  }

  @Override
  protected Instances process(Instances input) throws Exception {
    double[] suspicion = new double[input.size()];
    Arrays.fill(suspicion, Double.NaN);
    BitSet suspect = new BitSet();
    if (!isFirstBatchDone()) {
      TrainingSet training =
          TrainingSet.of(WallClock.of(input), false, Groups.find(getGroup(), input));
      Blend judge = BlendModel.judgeOf(training, seed);
      double[] found = judge.suspicion();
      int[] numbers = training.numbers();
      IntStream.range(0, found.length).forEach(row -> suspicion[numbers[row] - 1] = found[row]);
      Arrays.stream(judge.suspects(found, percent)).forEach(row -> suspect.set(numbers[row] - 1));
    }
    Instances output = determineOutputFormat(input);
    for (int row = 0; row < suspicion.length; row++) {
      Instance copy = (Instance) input.get(row).copy();
      if (!remove) {
        copy.setDataset(null);
        copy.insertAttributeAt(0);
        copy.setValue(0, Double.isNaN(suspicion[row]) ? Double.NaN : suspect.get(row) ? 1 : 0);
        copy.insertAttributeAt(0);
        copy.setValue(0, suspicion[row]);
      }
      if (!(remove && suspect.get(row))) {
        output.add(copy);
      }
    }
    return output;
  }

  @Override
  public Enumeration<Option> listOptions() {
    List<Option> options = new ArrayList<>();
    options.add(Options.describe("P", "percent", percentTipText() + " (default 5)"));
    options.add(Options.describe("remove", "", removeTipText()));
    options.add(Options.describe("group", "attribute", groupTipText() + " (default none)"));
    options.add(Options.describe("S", "number", seedTipText() + " (default 1)"));
    options.addAll(Collections.list(super.listOptions()));
    return Collections.enumeration(options);
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    String given = Options.text("P", options, Double.toString(DEFAULT_PERCENT));
    try {
      setPercent(Double.parseDouble(given));
    } catch (NumberFormatException e) {
      throw Options.refusal("P", "from 0 to 100", given);
    }
    setRemove(Utils.getFlag("remove", options));
    setGroup(Options.text("group", options, ""));
    setSeed(Options.whole("S", options, 1));
    super.setOptions(options);
    Utils.checkForRemainingOptions(options);
  }

  @Override
  public String[] getOptions() {
    List<String> options =
        new ArrayList<>(List.of("-P", Double.toString(percent), "-S", Integer.toString(seed)));
    if (!getGroup().isEmpty()) {
      Collections.addAll(options, "-group", group);
    }
    if (remove) {
      options.add("-remove");
    }
    Collections.addAll(options, super.getOptions());
    return options.toArray(new String[0]);
  }

  public String percentTipText() {
    return "The most rows of each label that count as suspect, in percent. A row that is not"
        + " contradicted never does.";
  }

  public double getPercent() {
    return percent;
  }

  public void setPercent(double percent) {
    if (!(percent >= 0 && percent <= 100)) {
      throw Options.refusal("P", "from 0 to 100", percent);
    }
    this.percent = percent;
  }

  public String removeTipText() {
    return "Removes the suspect rows, and adds no attribute.";
  }

  public boolean getRemove() {
    return remove;
  }

  public void setRemove(boolean remove) {
    this.remove = remove;
  }

  public String groupTipText() {
    return "An attribute, by name or number from 1, whose value tells which rows belong together,"
        + " such as a subject. They never vouch for each other.";
  }

  public String getGroup() {
    return Objects.requireNonNullElse(group, "");
  }

  public void setGroup(String group) {
    this.group = group;
  }

  public String seedTipText() {
    return "Decides the folds, and LazyBlend's random choices.";
  }

  public int getSeed() {
    return seed;
  }

  public void setSeed(int seed) {
    this.seed = seed;
  }
}
