package lazymeta.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import lazymeta.LazyClassifier;
import lazymeta.core.Dataset;
import lazymeta.data.Groups;
import lazymeta.data.Rows;
import lazymeta.local.LocalLearner;
import lazymeta.model.PaperModel;
import lazymeta.model.Wrappers;
import lazymeta.report.PlainText;
import lazymeta.tuning.Radii;
import lazymeta.work.Reporter;
import lazymeta.workbench.Inputs;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyBlend;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.gui.Logger;

/** Measures a {@link Curve} for LazyMeta, IBk or LWL, which may be inside wrappers. */
public final class Sweep {
  /** Each scored row costs a local model for each extent, so large data is scored on a sample. */
  public static final int MOST_ROWS = 2000;

  /** Why LazyBlend is refused. */
  public static final String NO_CURVE =
      "LazyBlend has no radius or k to vary. For a curve, choose LazyMeta with a learner, IBk or"
          + " LWL.";

  /** The numbers of rows that the default radii hold around a typical row. */
  private static final int[] SIZES = {1, 2, 5, 10, 20, 50, 100, 200, 500};

  private static final int[] DEFAULT_K = {1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100};
  private static final int ROWS_FOR_RADII = 200;
  private static final Extent EAGER = new Extent(Extent.Kind.RADIUS, 0);

  private final Classifier given;
  private final Classifier scheme;
  private final Instances data;
  private final Reporter reporter = new Reporter("LazyRadiusCurve");

  /**
   * The scheme, built without tuning. Building it reports bad data and options with the user's row
   * numbers.
   */
  private final Classifier built;

  /** Progress goes to the log, or to the terminal if that is null. */
  public Sweep(Classifier given, Instances data, Logger log) throws Exception {
    this.given = Wrappers.innermost(given);
    this.data = data;
    reporter.setLog(log);
    if (this.given instanceof LazyBlend) {
      throw new IllegalArgumentException(NO_CURVE);
    }
    scheme = given;
    built =
        Wrappers.innermost(Wrappers.build(hasRadius() ? EAGER.applyTo(scheme) : scheme, data, log));
  }

  /** The name of the scheme's group, whose rows then share a fold; or nothing. */
  private String group() {
    String column = Inputs.groupOf(scheme);
    return column.isEmpty() ? "" : data.attribute(Groups.find(column, data)).name();
  }

  /** IBk and LWL have only k. */
  public boolean hasRadius() {
    return given instanceof LazyClassifier;
  }

  /**
   * The default extents: k up to 100, or radii from one that is mostly empty to one that holds a
   * few hundred rows.
   */
  public List<Extent> defaultExtents(Extent.Kind kind) throws Exception {
    if (kind == Extent.Kind.K) {
      return Extent.all(
          kind,
          Arrays.stream(DEFAULT_K).filter(k -> k == 1 || k < 0.9 * data.size()).asDoubleStream());
    }
    if (!hasRadius()) {
      return List.of(EAGER);
    }
    LocalLearner local = ((PaperModel) ((LazyMeta) built).model()).local();
    Instances rows = local.training().rows();
    int[] sample = Rows.evenlySpaced(rows.size(), ROWS_FOR_RADII).toArray();
    List<Instance> queries = Arrays.stream(sample).mapToObj(rows::get).toList();
    int[] exclusions = Arrays.stream(sample).map(row -> Dataset.exclusion(row, true)).toArray();
    int[] sizes = Arrays.stream(SIZES).filter(size -> size == 1 || size < rows.size()).toArray();
    double[] all = local.dataset().relativeDistances(queries, exclusions, sizes);
    double mostlyEmpty = Radii.holding(Radii.column(all, 0, sizes.length), 0.1);
    return Extent.all(
        kind,
        DoubleStream.concat(
                DoubleStream.of(mostlyEmpty), Arrays.stream(Radii.typical(all, sizes.length)))
            .filter(Double::isFinite));
  }

  /**
   * Scores some fixed extents of one kind, and the eager learner. {@code shareDone} is called on
   * any thread.
   */
  public Curve run(
      List<Extent> asked, Protocol protocol, Criterion criterion, DoubleConsumer shareDone)
      throws Exception {
    criterion.check(data);
    List<Extent> extents = new ArrayList<>(asked);
    if (hasRadius()) {
      extents.removeIf(extent -> extent.value() == 0);
      extents.add(0, EAGER);
    }
    List<Classifier> schemes = new ArrayList<>();
    for (Extent extent : extents) {
      schemes.add(extent.applyTo(scheme));
    }
    Protocol used = protocol.within(data);
    int slots = hasRadius() ? ((LazyClassifier) given).getNumSlots() : 0;
    List<Results> results =
        new CrossValidation(used, Journal.none(), reporter, slots, false)
            .run(new StudyData(data, group()), schemes, shareDone);
    return new Curve(
        extents,
        results,
        criterion,
        used.scoredRows(data),
        caption(used, extents.getLast().kind()));
  }

  private List<String> caption(Protocol protocol, Extent.Kind kind) {
    long rows = Protocol.scorable(data).count();
    long scored = protocol.scoredRows(data);
    List<String> lines = new ArrayList<>();
    lines.add(
        hasRadius()
            ? "Base learner: " + Utils.toCommandLine(((LazyMeta) built).getClassifier()).strip()
            : given.getClass().getSimpleName());
    lines.add(
        protocol
            + " of '"
            + data.classAttribute().name()
            + "', scored on "
            + (scored < rows ? scored + " of " : "")
            + rows
            + " rows");
    if (kind == Extent.Kind.RADIUS && ((LazyMeta) given).getNumNeighbours() != 0) {
      lines.add("The radii take the place of the scheme's -K.");
    }
    lines.replaceAll(PlainText::line);
    return lines;
  }
}
