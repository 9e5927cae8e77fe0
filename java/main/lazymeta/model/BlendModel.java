package lazymeta.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import lazymeta.core.Blend;
import lazymeta.core.BlendPlan;
import lazymeta.core.Columns;
import lazymeta.core.Dataset;
import lazymeta.core.Explainer;
import lazymeta.core.Metric;
import lazymeta.core.Neighbourhood;
import lazymeta.core.QueryRows;
import lazymeta.core.Settings;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Explanation;
import lazymeta.engine.Outline;
import lazymeta.engine.Policy;
import lazymeta.format.RecordInput;
import lazymeta.format.RecordOutput;
import lazymeta.local.Answer;
import lazymeta.local.Cases;
import lazymeta.local.LocalLearner;
import lazymeta.local.Queries;
import lazymeta.work.Measures;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import lazymeta.work.Threads;
import lazymeta.work.Workers;
import weka.classifiers.rules.ZeroR;
import weka.core.Instance;
import weka.core.Instances;

/** LazyBlend's model. It converts rows for the core's model, and that one's results for WEKA. */
public final class BlendModel implements Model {
  /** Its name in a saved record. */
  public static final String KIND = "blend";

  /** The most members, unless an option says otherwise. */
  public static final int MEMBERS = 5;

  private final TrainingSet training;
  private final Threads threads;
  private final int members;
  private final int seed;

  /** Null unless the base learner may become a member. */
  private final Guest guest;

  private volatile Blend blend;

  /** The core's model as it was saved, until it is first needed. */
  private byte[] state;

  private String report;
  private volatile int fittedRows;
  private volatile boolean guestHasShare;
  private volatile Explainer explainer;

  private BlendModel(TrainingSet training, int members, int seed, Guest guest) {
    this.training = training;
    this.members = members;
    this.seed = seed;
    this.guest = guest;
    threads = guest == null ? new Threads(new Measures()) : guest.local.threads();
  }

  /** Fits a blend of at most {@code members}, on at most {@code slots} threads. */
  public static BlendModel fit(
      TrainingSet training, int members, int seed, int slots, Reporter reporter) throws Exception {
    BlendModel model = new BlendModel(training, members, seed, null);
    model.threads.setSlots(slots);
    return model.fitted(reporter);
  }

  /** The same, with a base learner as one more candidate. */
  public static BlendModel fit(LocalLearner guest, int members, Reporter reporter)
      throws Exception {
    return new BlendModel(guest.training(), members, guest.seed(), Guest.of(guest))
        .fitted(reporter);
  }

  private BlendModel fitted(Reporter reporter) throws Exception {
    Dataset dataset = dataset();
    AtomicReference<Blend> fitted = new AtomicReference<>();
    try (Progress progress = reporter.progress("learning its spaces", 0)) {
      double[][] answers =
          guest == null ? null : guest.validate(Blend.heldOut(dataset, seed), reporter);
      threads.aside(progress, () -> fitted.set(Blend.fit(dataset, members, seed, answers)));
      BlendPlan plan = fitted.get().plan(String.valueOf(guest));
      report = plan.toString();
      guestHasShare = plan.hasGuest();
      blend = fitted.get();
      fittedRows = rows();
      state = null;
      explainer = null;
    } finally {
      if (blend == null || blend.dataset() != dataset) {
        // After Stop, this ends the fit that a worker still runs.
        dataset.free();
      }
    }
    return this;
  }

  private Dataset dataset() throws InterruptedException {
    Settings settings = Settings.forBlend(training.rows(), training::attributeOf, threads.slots());
    return training.inCore(settings);
  }

  private int rows() {
    return training.rows().size();
  }

  private Blend blend() throws InterruptedException {
    Blend ready = blend;
    return ready != null ? ready : restore();
  }

  private synchronized Blend restore() throws InterruptedException {
    if (blend == null) {
      blend = Blend.restore(dataset(), state, members, seed, fittedRows);
      state = null;
    }
    return blend;
  }

  @Override
  public synchronized void add(Instance given) throws Exception {
    // An incremental loader may reuse the row's array, so copy it.
    Instance row = TrainingSet.withOwnValues(given);
    Instance inputs = training.inputsOf(row);
    if (training.keeps(row)) {
      blend().dataset().add(List.of(inputs), training.groupOf(row), number -> training.nextName());
      explainer = null;
    }
    if (guest == null) {
      training.offer(row);
    } else {
      guest.local.add(row);
    }
    // Whether the data is sparse shows only with its first row.
    if (rows() == 1) {
      refit(new Reporter("LazyBlend"));
    }
  }

  @Override
  public synchronized void refit(Reporter reporter) throws Exception {
    if (fittedRows != rows()) {
      fitted(reporter);
    }
  }

  private boolean isOutgrown() throws InterruptedException {
    return fittedRows != rows() && blend().isOutgrown();
  }

  @Override
  public void prepare(Reporter reporter) throws Exception {
    if (isOutgrown()) {
      refit(reporter);
    }
  }

  /** Reads what {@link #write} wrote after the kind. */
  public static Basis.Awaited read(RecordInput in) throws IOException {
    int members = in.readInt();
    Neighbourhood ofGuest = in.readBoolean() ? Neighbourhood.read(in) : null;
    byte[] state = in.readBlock();
    String report = in.readText();
    int fittedRows = in.readInt();
    boolean guestHasShare = in.readBoolean();
    return basis -> {
      Guest guest = ofGuest == null ? null : new Guest(basis.local(), ofGuest);
      BlendModel model = new BlendModel(basis.training, members, basis.seed, guest);
      model.state = state;
      model.report = report;
      model.fittedRows = fittedRows;
      model.guestHasShare = guestHasShare;
      return model;
    };
  }

  @Override
  public synchronized void write(RecordOutput out) throws IOException {
    out.writeText(KIND);
    out.writeInt(members);
    out.writeBoolean(guest != null);
    if (guest != null) {
      guest.neighbourhood.write(out);
    }
    out.writeBlock(blend == null ? state : blend.state());
    out.writeText(report);
    out.writeInt(fittedRows);
    out.writeBoolean(guestHasShare);
  }

  @Override
  public Basis basis() throws IOException {
    return new Basis(
        training, guest == null ? new ZeroR() : guest.local.learner().copy(), Metric.SCALED, seed);
  }

  @Override
  public TrainingSet training() {
    return training;
  }

  @Override
  public Threads threads() {
    return threads;
  }

  @Override
  public double[] predict(Instance query, Reporter reporter) throws Exception {
    prepare(reporter);
    double[][] results = new double[1][];
    threads.here(() -> predict(QueryRows.of(query), 0, 1, results, reporter));
    return results[0];
  }

  @Override
  public double[][] predict(Instances queries, Reporter reporter) throws Exception {
    prepare(reporter);
    double[][] results = new double[queries.size()][];
    try (Progress progress = reporter.progress("predicting", queries.size())) {
      Workers.Chunk chunk =
          (from, to) -> {
            predict(QueryRows.of(queries), from, to, results, reporter);
            progress.rowsDone(to - from);
          };
      threads.overRows(queries.size(), () -> Dataset.TILE, !guestHasShare, progress, chunk);
    }
    return results;
  }

  private void predict(QueryRows queries, int from, int to, double[][] results, Reporter reporter)
      throws Exception {
    Answer[] ofGuest = askGuest(queries, from, to);
    Stream.of(ofGuest).forEach(answer -> new Notices(guest.local, reporter).noted(answer));
    QueryRows inputs = training.inputsOf(queries.part(from, to));
    Columns.Predictions found =
        blend().predict(inputs, distributions(ofGuest), Queries.names(queries, from));
    System.arraycopy(found.distributions, 0, results, from, to - from);
    Arrays.stream(found.localSizes)
        .forEach(size -> threads.measures().addAnswer(size, size, false, false));
  }

  private Answer[] askGuest(QueryRows queries, int from, int to) throws Exception {
    return guestHasShare ? guest.answer(queries, from, to) : new Answer[0];
  }

  private static double[][] distributions(Answer[] answers) {
    return Stream.of(answers).map(Answer::distribution).toArray(double[][]::new);
  }

  @Override
  public Columns.HeldOut heldOut(int folds, double hidden, int rows) throws InterruptedException {
    return blend().dataset().heldOut(folds, hidden, rows, seed);
  }

  @Override
  public List<Outline> validated(List<Instance> like, double confidence, Columns.HeldOut rows)
      throws InterruptedException {
    return BlendResults.outlines(
        training, blend().validated(training.inputsOf(like), confidence, rows));
  }

  @Override
  public Blend judge() throws Exception {
    return guest == null && members == MEMBERS && seed == 1 ? blend() : Model.super.judge();
  }

  @Override
  public List<Outline> outline(QueryRows queries, double confidence) throws Exception {
    double[][] ofGuest = distributions(askGuest(queries, 0, queries.size()));
    Columns.Outlines found =
        blend().outline(training.inputsOf(queries), ofGuest, confidence, Outline.CASES);
    return BlendResults.outlines(training, found);
  }

  @Override
  public Explanation explain(QueryRows query, Reporter reporter) throws Exception {
    prepare(reporter);
    Answer[] ofGuest = askGuest(query, 0, 1);
    QueryRows inputs = training.inputsOf(query);
    Columns.Parts found = blend().parts(inputs, distributions(ofGuest));
    List<Explanation.Part> parts = new ArrayList<>();
    for (int part = 0; part < found.names.length; part++) {
      boolean isGuest = found.names[part] == null;
      parts.add(
          new Explanation.Part(
              isGuest ? guest.toString() : found.names[part],
              found.shares[part],
              found.distributions[part],
              isGuest
                  ? new Cases(guest.local, query).evidence(guest.member(), ofGuest[0])
                  : BlendResults.evidence(training, found, part)));
    }
    double[] answer =
        blend().predict(inputs, distributions(ofGuest), Dataset.QUERY).distributions[0];
    return guest == null
        ? new Explanation(training.schema().header(), answer, this::byZeroR, parts)
        : new Cases(guest.local, query).of(answer, parts);
  }

  /** Without a guest, the base learner is ZeroR. */
  private double[] byZeroR() throws Exception {
    ZeroR eager = new ZeroR();
    eager.buildClassifier(training.rows());
    return eager.distributionForInstance(null);
  }

  @Override
  public Explainer explainer() throws Exception {
    Explainer known = explainer;
    if (known == null) {
      known =
          guestHasShare
              ? Explainer.of(blend().dataset(), seed, new ModelProbes(this))
              : blend().explainer();
      explainer = known;
    }
    return known;
  }

  @Override
  public double[] plane(List<Instance> rows, int basis) throws InterruptedException {
    double[] own = blend().plane(training.inputsOf(rows), basis);
    return own.length == 0 ? guest.local.plane(rows, basis) : own;
  }

  /** The core's model of some rows, with the default options, to judge their classes by. */
  public static Blend judgeOf(TrainingSet training, int seed) throws Exception {
    return fit(training, MEMBERS, seed, 0, new Reporter("LazyBlend")).blend;
  }

  @Override
  public String describe() {
    return (guest == null ? "" : "Base learner:   " + guest.local.learner() + "\n")
        + "\n"
        + report
        + importance();
  }

  private String importance() {
    try {
      return isOutgrown()
          ? ""
          : BlendResults.ranking(new Assessments(this, Policy.DEFAULT).importance());
    } catch (Exception e) {
      return "\nThe attributes could not be ranked: " + e + "\n";
    }
  }
}
