package lazymeta.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import lazymeta.core.Blend;
import lazymeta.core.EnumNames;
import lazymeta.core.LearnedSpace;
import lazymeta.core.Neighbourhood;
import lazymeta.core.QueryRows;
import lazymeta.engine.Explanation;
import lazymeta.engine.Outline;
import lazymeta.format.RecordInput;
import lazymeta.format.RecordOutput;
import lazymeta.kernel.SpaceKind;
import lazymeta.local.Answer;
import lazymeta.local.Cases;
import lazymeta.local.LocalLearner;
import lazymeta.local.Member;
import lazymeta.local.Queries;
import lazymeta.tuning.Choice;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import weka.core.Instance;
import weka.core.Instances;

/** LazyMeta's model: the paper's method, with one neighbourhood in one space. */
public final class PaperModel extends LearnerModel implements Model {
  /** Its name in a saved record. */
  public static final String KIND = "paper";

  private final Neighbourhood asked;
  private final SpaceKind space;
  private volatile Choice choice;

  /**
   * {@code asked} and {@code space} come from the options, and {@code choice} is the result of
   * tuning.
   */
  public PaperModel(LocalLearner local, Neighbourhood asked, SpaceKind space, Choice choice) {
    super(local);
    this.asked = asked;
    this.space = space;
    this.choice = choice;
  }

  /** Learns the space and tunes the neighbourhood, as far as the options leave them open. */
  public static PaperModel fit(
      LocalLearner local, Neighbourhood asked, SpaceKind space, Reporter reporter)
      throws Exception {
    return new PaperModel(local, asked, space, choose(local, asked, space, reporter));
  }

  private static Choice choose(
      LocalLearner local, Neighbourhood asked, SpaceKind space, Reporter reporter)
      throws Exception {
    if (space != SpaceKind.PLAIN) {
      AtomicReference<Optional<LearnedSpace>> learned = new AtomicReference<>();
      try (Progress progress = reporter.progress("learning its space", 0)) {
        local.threads().aside(progress, () -> learned.set(local.learnSpace(space)));
      }
      // Done here and not on the worker, which may still be running after Stop.
      learned.get().ifPresent(local::setSpace);
    }
    return Choice.of(local, asked, reporter);
  }

  /** Reads what {@link #write} wrote after the kind. */
  public static Basis.Awaited read(RecordInput in) throws IOException {
    Neighbourhood asked = Neighbourhood.read(in);
    SpaceKind space = SpaceKind.valueOf(in.readUTF());
    byte[] state = in.readBlock();
    Choice choice = new Choice(Neighbourhood.read(in), in.readText(), in.readInt());
    return basis -> {
      LocalLearner local = basis.local();
      local.setSpace(state.length == 0 ? null : new LearnedSpace(state));
      return new PaperModel(local, asked, space, choice);
    };
  }

  @Override
  public synchronized void write(RecordOutput out) throws IOException {
    out.writeText(KIND);
    asked.write(out);
    out.writeUTF(space.name());
    out.writeBlock(local.space().map(LearnedSpace::state).orElse(new byte[0]));
    choice.neighbourhood().write(out);
    out.writeText(choice.report());
    out.writeInt(choice.rows());
  }

  /** The neighbourhood in use. */
  public Neighbourhood neighbourhood() {
    return choice.neighbourhood();
  }

  @Override
  public void add(Instance row) throws InterruptedException {
    local.add(row);
    forgetExplainer();
  }

  @Override
  public synchronized void refit(Reporter reporter) throws Exception {
    if (rows() != choice.rows()) {
      choice = choose(local, asked, space, reporter);
      forgetExplainer();
    }
  }

  private int rows() {
    return local.training().rows().size();
  }

  private Member member(Reporter reporter) throws Exception {
    if (Blend.hasOutgrown(rows(), choice.rows())) {
      refit(reporter);
    }
    return new Member(local.dataset(), choice.neighbourhood());
  }

  @Override
  public double[] predict(Instance query, Reporter reporter) throws Exception {
    return new Notices(local, reporter)
        .noted(local.answerOne(QueryRows.of(query), List.of(member(reporter)))[0]);
  }

  @Override
  public double[][] predict(Instances queries, Reporter reporter) throws Exception {
    Member member = member(reporter);
    Notices notices = new Notices(local, reporter);
    double[][] results = new double[queries.size()][];
    try (Progress progress = reporter.progress("predicting", queries.size())) {
      local.answerAll(
          new Queries(local, QueryRows.of(queries), List.of(member)),
          progress,
          (index, answers) -> results[index] = notices.noted(answers[0]));
    }
    if (asked.radius() > 0) {
      notices.adviseOnRadius(member, queries);
    }
    return results;
  }

  @Override
  public Explanation explain(QueryRows query, Reporter reporter) throws Exception {
    Member member = member(reporter);
    Answer answer = local.answerOne(query, List.of(member))[0];
    Cases finder = new Cases(local, query);
    Explanation.Part only =
        new Explanation.Part(
            member.neighbourhood().toString(),
            1,
            answer.distribution(),
            finder.evidence(member, answer));
    return finder.of(answer.distribution(), List.of(only));
  }

  @Override
  public void prepare(Reporter reporter) throws Exception {
    member(reporter);
  }

  @Override
  public List<Outline> outline(QueryRows queries, double confidence) throws Exception {
    Member member = new Member(local.dataset(), choice.neighbourhood());
    List<Outline> outlines = new ArrayList<>();
    answer(
        queries,
        (index, answers) ->
            outlines.add(
                new Outline(
                    answers[0].distribution(),
                    new Cases(local, queries.one(index))
                        .weightiest(member, answers[0], Outline.CASES))));
    return outlines;
  }

  private void answer(QueryRows queries, LocalLearner.Sink sink) throws Exception {
    local.answer(
        new Queries(local, queries, local.members(List.of(choice.neighbourhood()))),
        0,
        queries.size(),
        sink);
  }

  @Override
  public String describe() {
    Choice current = choice;
    Neighbourhood used = current.neighbourhood();
    String given = used.weights() ? ", as weights" : ", as copies";
    return String.join(
        "\n",
        "Base learner:   " + local.learner(),
        "Distance:       "
            + local
                .space()
                .map(learned -> "in the " + EnumNames.of(learned.kind()) + " space")
                .orElse(local.metric().toString()),
        "Neighbourhood:  " + (used.isEager() ? "radius 0, the eager learner" : used + given),
        current.report().isEmpty() ? "" : "\n" + current.report());
  }
}
