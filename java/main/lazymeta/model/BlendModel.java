package lazymeta.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import lazymeta.core.Blend;
import lazymeta.core.BlendAnswer;
import lazymeta.core.BlendPlan;
import lazymeta.core.Dataset;
import lazymeta.core.Neighbourhood;
import lazymeta.engine.Explanation;
import lazymeta.format.RecordInput;
import lazymeta.format.RecordOutput;
import lazymeta.local.Answer;
import lazymeta.local.Explainer;
import lazymeta.local.FixedAnswer;
import lazymeta.local.LocalLearner;
import lazymeta.local.Queries;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import lazymeta.work.Workers;
import weka.core.Instance;
import weka.core.Instances;

/** LazyBlend's model. The core fits it and predicts with it. */
public final class BlendModel implements Model {
  /** Its name in a saved record. */
  public static final String KIND = "blend";

  /** What a fit came to. */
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

  /** Fits so many members at most. With {@code withGuest}, the base learner may be one. */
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

  /** A dataset keeps the first blend that it is given. */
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

  /** Before any query. */
  private void catchUp(Reporter reporter) throws Exception {
    if (blend == null && rows() >= GROWTH_BEFORE_REFIT * fit.rows) {
      refit(reporter);
    }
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

  @Override
  public double[] predict(Instance query, Reporter reporter) throws Exception {
    catchUp(reporter);
    double[][] results = new double[1][];
    local.threads().here(() -> predict(List.of(query), 0, 1, results, reporter));
    return results[0];
  }

  @Override
  public double[][] predict(Instances queries, Reporter reporter) throws Exception {
    catchUp(reporter);
    double[][] results = new double[queries.size()][];
    try (Progress progress = reporter.progress("predicting", queries.size())) {
      Workers.Chunk chunk =
          (from, to) -> {
            predict(queries, from, to, results, reporter);
            progress.rowsDone(to - from);
          };
      local.threads().overRows(queries.size(), () -> Dataset.TILE, progress, chunk);
    }
    return results;
  }

  private void predict(
      List<Instance> queries, int from, int to, double[][] results, Reporter reporter)
      throws Exception {
    Blend ready = blend();
    double[][] ofGuest = null;
    if (fit.hasGuest) {
      ofGuest =
          Stream.of(guest.answer(queries, from, to))
              .map(new Notices(local, reporter)::noted)
              .toArray(double[][]::new);
    }
    int index = from;
    for (BlendAnswer answer : answer(ready, queries, from, to, ofGuest, Double.NaN)) {
      results[index++] = answer.distribution();
      for (BlendAnswer.Part part : answer.parts()) {
        if (part.size() > 0) {
          local.measures().addAnswer(part.size(), part.size(), false, false);
        }
      }
    }
  }

  private List<BlendAnswer> answer(
      Blend ready,
      List<Instance> queries,
      int from,
      int to,
      double[][] ofGuest,
      double confidence) {
    List<Instance> chunk = local.training().inputsOf(queries.subList(from, to));
    return ready.answer(chunk, ofGuest, confidence, Queries.names(queries, from));
  }

  @Override
  public Explanation explain(Instance query, Reporter reporter) throws Exception {
    catchUp(reporter);
    Blend ready = blend();
    Answer ofGuest = guestsAnswer(query);
    BlendAnswer answer =
        answer(ready, List.of(query), 0, 1, distributionOf(ofGuest), Explanation.CONFIDENCE).get(0);
    BlendPlan plan = ready.plan(String.valueOf(guest));
    Explainer explainer = new Explainer(local, query);
    List<Explanation.Part> parts = new ArrayList<>();
    for (BlendAnswer.Part part : answer.parts()) {
      String name = plan.name(part.candidate());
      Explanation.Evidence evidence =
          part.size() == 0
              ? explainer.evidence(guest.member(), ofGuest)
              : evidence(explainer, part, name);
      parts.add(new Explanation.Part(name, part.share(), part.distribution(), evidence));
    }
    return explainer.of(answer.distribution(), parts).withCertainty(answer.certainty());
  }

  /** The two ends of a numeric class's interval, or the numbers of the possible labels. */
  public double[] certainty(Instance query, double confidence, Reporter reporter) throws Exception {
    catchUp(reporter);
    Blend ready = blend();
    return answer(ready, List.of(query), 0, 1, distributionOf(guestsAnswer(query)), confidence)
        .get(0)
        .certainty();
  }

  /** Null if it has no share. */
  private Answer guestsAnswer(Instance query) throws Exception {
    return fit.hasGuest ? guest.answer(List.of(query), 0, 1)[0] : null;
  }

  private static double[][] distributionOf(Answer answer) {
    return answer == null ? null : new double[][] {answer.distribution()};
  }

  private static Explanation.Evidence evidence(
      Explainer explainer, BlendAnswer.Part part, String name) {
    List<Explanation.Neighbour> cases = new ArrayList<>();
    for (int rank = 0; rank < part.size(); rank++) {
      cases.add(explainer.neighbour(part.row(rank), part.distance(rank), 1, part.weight(rank)));
    }
    String text =
        String.format(
            Locale.ROOT,
            "Kernel ridge regression on the %d nearest rows in the %s.\n"
                + "It adds up their classes by their weights, which sum to 1.",
            part.size(),
            name);
    return new Explanation.Evidence(
        cases, new FixedAnswer(part.distribution(), text), true, null, Double.NaN);
  }

  @Override
  public String describe() {
    return (guest == null ? "" : "Base learner:   " + local.learner() + "\n") + "\n" + fit.report;
  }
}
