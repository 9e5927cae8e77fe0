package lazymeta.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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

  private final LocalLearner local;
  private final byte[] state;
  private final String report;

  /** Null unless the base learner has a share. */
  private final Guest guest;

  /** After loading, the rows go into the core only for the first query. */
  private volatile Blend blend;

  private BlendModel(LocalLearner local, byte[] state, String report, Guest guest) {
    this.local = local;
    this.state = state;
    this.report = report;
    this.guest = guest;
  }

  /** Fits so many members at most. With {@code withGuest}, the base learner may be one. */
  public static BlendModel fit(
      LocalLearner local, int members, boolean withGuest, Reporter reporter) throws Exception {
    Dataset dataset = local.dataset();
    Guest guest = Guest.of(local);
    Blend[] fitted = new Blend[1];
    BlendModel model = null;
    try (Progress progress = reporter.progress("learning its spaces", 0)) {
      double[][] answers = withGuest ? guest.validate(reporter) : null;
      local
          .threads()
          .aside(progress, () -> fitted[0] = Blend.fit(dataset, members, local.seed(), answers));
      BlendPlan plan = fitted[0].plan(guest.toString());
      model =
          new BlendModel(local, fitted[0].state(), plan.toString(), plan.hasGuest() ? guest : null);
      model.blend = fitted[0];
      return model;
    } finally {
      if (model == null) {
        // After Stop, this ends the fit that a worker still runs.
        dataset.free();
      }
    }
  }

  /** Reads what {@link #write} wrote after the kind. */
  public static Function<LocalLearner, Model> read(RecordInput in) throws IOException {
    byte[] state = in.readBlock();
    String report = in.readText();
    Neighbourhood ofGuest = in.readBoolean() ? Neighbourhood.read(in) : null;
    return local ->
        new BlendModel(local, state, report, ofGuest == null ? null : new Guest(local, ofGuest));
  }

  @Override
  public void write(RecordOutput out) throws IOException {
    out.writeText(KIND);
    out.writeBlock(state);
    out.writeText(report);
    out.writeBoolean(guest != null);
    if (guest != null) {
      guest.neighbourhood().write(out);
    }
  }

  @Override
  public LocalLearner local() {
    return local;
  }

  private Blend blend() throws InterruptedException {
    Blend ready = blend;
    return ready != null ? ready : restore();
  }

  private synchronized Blend restore() throws InterruptedException {
    if (blend == null) {
      blend = Blend.restore(local.dataset(), state);
    }
    return blend;
  }

  @Override
  public double[] predict(Instance query, Reporter reporter) throws Exception {
    double[][] results = new double[1][];
    local.threads().here(() -> predict(List.of(query), 0, 1, results, reporter));
    return results[0];
  }

  @Override
  public double[][] predict(Instances queries, Reporter reporter) throws Exception {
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
    double[][] ofGuest = null;
    if (guest != null) {
      ofGuest =
          Stream.of(guest.answer(queries, from, to))
              .map(new Notices(local, reporter)::noted)
              .toArray(double[][]::new);
    }
    int index = from;
    for (BlendAnswer answer : answer(queries, from, to, ofGuest, false)) {
      results[index++] = answer.distribution();
      for (BlendAnswer.Part part : answer.parts()) {
        if (part.size() > 0) {
          local.measures().addAnswer(part.size(), part.size(), false, false);
        }
      }
    }
  }

  private List<BlendAnswer> answer(
      List<Instance> queries, int from, int to, double[][] ofGuest, boolean explain)
      throws InterruptedException {
    List<Instance> chunk = queries.subList(from, to);
    chunk.forEach(local.training().schema()::check);
    return blend().answer(chunk, ofGuest, explain, Queries.names(queries, from));
  }

  @Override
  public Explanation explain(Instance query, Reporter reporter) throws Exception {
    Answer ofGuest = guest == null ? null : guest.answer(List.of(query), 0, 1)[0];
    double[][] given = guest == null ? null : new double[][] {ofGuest.distribution()};
    BlendAnswer answer = answer(List.of(query), 0, 1, given, true).get(0);
    BlendPlan plan = blend().plan(String.valueOf(guest));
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
    return explainer.of(answer.distribution(), parts);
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
    return (guest == null ? "" : "Base learner:   " + local.learner() + "\n") + "\n" + report;
  }
}
