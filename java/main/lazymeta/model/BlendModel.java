package lazymeta.model;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Collectors;
import lazymeta.core.Blend;
import lazymeta.core.BlendPlan;
import lazymeta.core.Dataset;
import lazymeta.core.Neighbourhood;
import lazymeta.core.QueryRows;
import lazymeta.engine.Assessment;
import lazymeta.engine.Explanation;
import lazymeta.engine.Outline;
import lazymeta.format.RecordInput;
import lazymeta.format.RecordOutput;
import lazymeta.local.LocalLearner;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import lazymeta.work.Workers;
import weka.core.Instance;
import weka.core.Instances;

/** LazyBlend's model. The core fits it and predicts with it. */
public final class BlendModel implements Model {
  /** Its name in a saved record. */
  public static final String KIND = "blend";

  private static final int MOST_RANKED = 20;

  /** The result of a fit. */
  private static final class Fit {
    private final byte[] state;
    private final String report;
    private final int rows;
    private final boolean hasGuest;

    Fit(byte[] state, String report, int rows, boolean hasGuest) {
      this.state = state;
      this.report = report;
      this.rows = rows;
      this.hasGuest = hasGuest;
    }
  }

  private final LocalLearner local;
  private final int members;

  /** Null unless the base learner may become a member. */
  private final Guest guest;

  private volatile Fit fit;

  /** Null after loading and after an update, until a query needs the rows in their spaces. */
  private volatile Blend blend;

  private BlendModel(LocalLearner local, int members, Guest guest, Fit fit) {
    this.local = local;
    this.members = members;
    this.guest = guest;
    this.fit = fit;
  }

  /**
   * Fits a blend of at most {@code members}. With {@code withGuest}, the base learner is a
   * candidate too.
   */
  public static BlendModel fit(
      LocalLearner local, int members, boolean withGuest, Reporter reporter) throws Exception {
    BlendModel model = new BlendModel(local, members, withGuest ? Guest.of(local) : null, null);
    model.refit(reporter);
    return model;
  }

  @Override
  public synchronized void refit(Reporter reporter) throws Exception {
    if (fit != null && fit.rows == rows()) {
      return;
    }
    if (fit != null) {
      unload();
    }
    AtomicReference<Blend> fitted = new AtomicReference<>();
    try (Progress progress = reporter.progress("learning its spaces", 0)) {
      Dataset dataset = local.dataset();
      double[][] answers = guest == null ? null : guest.validate(reporter);
      local
          .threads()
          .aside(progress, () -> fitted.set(Blend.fit(dataset, members, local.seed(), answers)));
      BlendPlan plan = fitted.get().plan(String.valueOf(guest));
      fit = new Fit(fitted.get().state(), plan.toString(), rows(), plan.hasGuest());
      blend = fitted.get();
    } finally {
      if (blend == null) {
        // After Stop, this ends the fit that a worker still runs.
        local.unload();
      }
    }
  }

  /** Frees the dataset too, because a native dataset cannot replace its blend. */
  private void unload() {
    blend = null;
    local.unload();
  }

  @Override
  public void add(Instance row) throws InterruptedException {
    local.add(row);
    blend = null;
  }

  private int rows() {
    return local.training().rows().size();
  }

  /** Reads what {@link #write} wrote after the kind. */
  public static Function<LocalLearner, Model> read(RecordInput in) throws IOException {
    int members = in.readInt();
    Neighbourhood ofGuest = in.readBoolean() ? Neighbourhood.read(in) : null;
    Fit fit = new Fit(in.readBlock(), in.readText(), in.readInt(), in.readBoolean());
    return local ->
        new BlendModel(local, members, ofGuest == null ? null : new Guest(local, ofGuest), fit);
  }

  @Override
  public synchronized void write(RecordOutput out) throws IOException {
    out.writeText(KIND);
    out.writeInt(members);
    out.writeBoolean(guest != null);
    if (guest != null) {
      guest.neighbourhood().write(out);
    }
    out.writeBlock(fit.state);
    out.writeText(fit.report);
    out.writeInt(fit.rows);
    out.writeBoolean(fit.hasGuest);
  }

  @Override
  public LocalLearner local() {
    return local;
  }

  @Override
  public void prepare(Reporter reporter) throws Exception {
    if (isOutgrown()) {
      refit(reporter);
    }
  }

  private boolean isOutgrown() {
    return blend == null && rows() >= GROWTH_BEFORE_REFIT * fit.rows;
  }

  private Blend blend() throws InterruptedException {
    Blend ready = blend;
    return ready != null ? ready : restore();
  }

  private synchronized Blend restore() throws InterruptedException {
    if (blend == null) {
      unload();
      blend = Blend.restore(local.dataset(), fit.state);
    }
    return blend;
  }

  /** The current fit, ready for queries. */
  private BlendQueries queries() throws InterruptedException {
    return new BlendQueries(local, blend(), fit.hasGuest ? guest : null);
  }

  @Override
  public double[] predict(Instance query, Reporter reporter) throws Exception {
    prepare(reporter);
    double[][] results = new double[1][];
    local.threads().here(() -> queries().predict(QueryRows.of(query), 0, 1, results, reporter));
    return results[0];
  }

  @Override
  public double[][] predict(Instances queries, Reporter reporter) throws Exception {
    prepare(reporter);
    double[][] results = new double[queries.size()][];
    try (Progress progress = reporter.progress("predicting", queries.size())) {
      Workers.Chunk chunk =
          (from, to) -> {
            queries().predict(QueryRows.of(queries), from, to, results, reporter);
            progress.rowsDone(to - from);
          };
      local.threads().overRows(queries.size(), () -> Dataset.TILE, !fit.hasGuest, progress, chunk);
    }
    return results;
  }

  @Override
  public Explanation explain(QueryRows query, Reporter reporter) throws Exception {
    prepare(reporter);
    return queries().explain(query);
  }

  @Override
  public List<Outline> outline(QueryRows queries) throws Exception {
    return outline(queries, Assessment.CONFIDENCE);
  }

  @Override
  public List<Outline> outline(QueryRows queries, double confidence) throws Exception {
    return queries().outline(queries, confidence);
  }

  @Override
  public List<double[]> sketch(QueryRows queries) throws Exception {
    List<double[]> rough = blend().sketch(local.training().inputsOf(queries));
    return rough.isEmpty() ? Model.super.sketch(queries) : rough;
  }

  /** The rows are not left out, because that would mean learning the spaces again. */
  @Override
  public QueryRows probes(int... places) {
    return QueryRows.of(Model.super.probes(places).rows());
  }

  @Override
  public double[] plane(List<Instance> rows, int basis) throws Exception {
    double[] own = blend().plane(local.training().inputsOf(rows), basis);
    return own.length == 0 ? Model.super.plane(rows, basis) : own;
  }

  @Override
  public String describe() {
    return (guest == null ? "" : "Base learner:   " + local.learner() + "\n")
        + "\n"
        + fit.report
        + (isOutgrown() ? "" : importance());
  }

  private String importance() {
    try {
      return new Assessor(this)
          .importance().entrySet().stream()
              .limit(MOST_RANKED)
              .map(
                  entry ->
                      String.format(
                          Locale.ROOT, "%6.1f %%  %s\n", 100 * entry.getValue(), entry.getKey()))
              .collect(
                  Collectors.joining(
                      "", "\nAttributes, by their share in moving the answers:\n\n", ""));
    } catch (Exception e) {
      return "\nThe attributes could not be ranked: " + e + "\n";
    }
  }
}
