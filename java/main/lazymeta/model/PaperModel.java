package lazymeta.model;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import lazymeta.core.Neighbourhood;
import lazymeta.engine.Explanation;
import lazymeta.format.RecordInput;
import lazymeta.format.RecordOutput;
import lazymeta.local.Answer;
import lazymeta.local.Explainer;
import lazymeta.local.LocalLearner;
import lazymeta.local.Member;
import lazymeta.local.Queries;
import lazymeta.tuning.Choice;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import weka.core.Instance;
import weka.core.Instances;

/** LazyMeta's model: one neighbourhood, of which at most the radius is tuned. */
public final class PaperModel implements Model {
  /** Its name in a saved record. */
  public static final String KIND = "paper";

  /** Tuning after every update would cost far more than the predictions between them. */
  private static final double GROWTH_BEFORE_RETUNING = 1.5;

  private final LocalLearner local;
  private final Neighbourhood asked;
  private volatile Choice choice;

  /** {@code asked} is what the options say, and {@code choice} what was made of it. */
  public PaperModel(LocalLearner local, Neighbourhood asked, Choice choice) {
    this.local = local;
    this.asked = asked;
    this.choice = choice;
  }

  /** Tunes the neighbourhood, if it leaves anything open. */
  public static PaperModel fit(LocalLearner local, Neighbourhood asked, Reporter reporter)
      throws Exception {
    return new PaperModel(local, asked, Choice.of(local, asked, reporter));
  }

  /** Reads what {@link #write} wrote after the kind. */
  public static Function<LocalLearner, Model> read(RecordInput in) throws IOException {
    Neighbourhood asked = Neighbourhood.read(in);
    Choice choice = new Choice(Neighbourhood.read(in), in.readText(), in.readInt());
    return local -> new PaperModel(local, asked, choice);
  }

  @Override
  public synchronized void write(RecordOutput out) throws IOException {
    out.writeText(KIND);
    asked.write(out);
    choice.neighbourhood().write(out);
    out.writeText(choice.report());
    out.writeInt(choice.rows());
  }

  @Override
  public LocalLearner local() {
    return local;
  }

  /** The neighbourhood in use. */
  public Neighbourhood neighbourhood() {
    return choice.neighbourhood();
  }

  /** Makes the choice that a build on all rows so far would make. */
  public synchronized void retune(Reporter reporter) throws Exception {
    if (rows() != choice.rows()) {
      choice = Choice.of(local, asked, reporter);
    }
  }

  private int rows() {
    return local.training().rows().size();
  }

  private Member member(Reporter reporter) throws Exception {
    if (rows() >= GROWTH_BEFORE_RETUNING * choice.rows()) {
      retune(reporter);
    }
    return new Member(local.dataset(), choice.neighbourhood());
  }

  @Override
  public double[] predict(Instance query, Reporter reporter) throws Exception {
    return new Notices(local, reporter).noted(local.answerOne(query, List.of(member(reporter)))[0]);
  }

  @Override
  public double[][] predict(Instances queries, Reporter reporter) throws Exception {
    Member member = member(reporter);
    Notices notices = new Notices(local, reporter);
    double[][] results = new double[queries.size()][];
    try (Progress progress = reporter.progress("predicting", queries.size())) {
      local.answerAll(
          new Queries(local, queries, List.of(member)),
          progress,
          (index, answers) -> results[index] = notices.noted(answers[0]));
    }
    if (asked.radius() > 0) {
      notices.adviseOnRadius(member, queries);
    }
    return results;
  }

  @Override
  public Explanation explain(Instance query, Reporter reporter) throws Exception {
    Member member = member(reporter);
    Answer answer = local.answerOne(query, List.of(member))[0];
    Explainer explainer = new Explainer(local, query);
    Explanation.Part only =
        new Explanation.Part(
            member.neighbourhood().toString(),
            1,
            answer.distribution(),
            explainer.evidence(member, answer));
    return explainer.of(answer.distribution(), List.of(only));
  }

  @Override
  public String describe() {
    Choice current = choice;
    Neighbourhood used = current.neighbourhood();
    String given = used.weights() ? ", as weights" : ", as copies";
    return String.join(
        "\n",
        "Base learner:   " + local.learner(),
        "Distance:       " + local.metric(),
        "Neighbourhood:  " + (used.isEager() ? "radius 0, the eager learner" : used + given),
        current.report().isEmpty() ? "" : "\n" + current.report());
  }
}
