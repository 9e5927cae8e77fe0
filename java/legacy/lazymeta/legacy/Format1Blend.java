package lazymeta.legacy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import lazymeta.core.Dataset;
import lazymeta.core.EnumNames;
import lazymeta.core.QueryRows;
import lazymeta.engine.Explanation;
import lazymeta.engine.Outline;
import lazymeta.format.RecordInput;
import lazymeta.format.RecordOutput;
import lazymeta.kernel.Space;
import lazymeta.local.Answer;
import lazymeta.local.Cases;
import lazymeta.local.LocalLearner;
import lazymeta.local.Member;
import lazymeta.local.Queries;
import lazymeta.model.Basis;
import lazymeta.model.LearnerModel;
import lazymeta.model.Model;
import lazymeta.model.Notices;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import weka.core.Instance;
import weka.core.Instances;

/**
 * A LazyBlend that release 0.1.0 built: the mean of a WEKA learner's local models. It saved no
 * fitted state, so its spaces are fitted again, by the frozen code in {@code src/format1}.
 */
public final class Format1Blend extends LearnerModel implements Model {
  /** Its name in a record, when it is saved again. */
  public static final String KIND = "blend of format 1";

  private final List<Format1Member> saved;
  private final String report;
  private List<Member> members;

  Format1Blend(LocalLearner local, List<Format1Member> saved, String report) {
    super(local);
    this.saved = saved;
    this.report = report;
  }

  /** Reads what {@link #write} wrote after the kind. */
  public static Basis.Awaited read(RecordInput in) throws IOException {
    List<Format1Member> saved = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      saved.add(Format1Member.read(in));
    }
    String report = in.readText();
    return basis -> new Format1Blend(basis.local(), saved, report);
  }

  @Override
  public void write(RecordOutput out) throws IOException {
    out.writeText(KIND);
    out.writeInt(saved.size());
    for (Format1Member member : saved) {
      member.write(out);
    }
    out.writeText(report);
  }

  @Override
  public void add(Instance row) {
    throw new IllegalStateException(
        "A LazyBlend of release 0.1.0 takes no more rows. Build it anew.");
  }

  @Override
  public void refit(Reporter reporter) {
    // Nothing to do: this model takes no updates, so its fit is never out of date.
  }

  private synchronized List<Member> members() throws InterruptedException {
    if (members == null) {
      Dataset plain = local.dataset();
      Map<Space, Dataset> datasets = new HashMap<>(Map.of(Space.PLAIN, plain));
      Function<Format1Member, Dataset> of =
          member ->
              datasets.computeIfAbsent(member.space, space -> plain.inFormat1(EnumNames.of(space)));
      members =
          saved.stream().map(member -> new Member(of.apply(member), member.neighbourhood)).toList();
    }
    return members;
  }

  @Override
  public double[] predict(Instance query, Reporter reporter) throws Exception {
    return noted(local.answerOne(QueryRows.of(query), members()), reporter);
  }

  @Override
  public double[][] predict(Instances queries, Reporter reporter) throws Exception {
    double[][] results = new double[queries.size()][];
    try (Progress progress = reporter.progress("predicting", queries.size())) {
      local.threads().aside(progress, this::members);
      local.answerAll(
          new Queries(local, QueryRows.of(queries), members()),
          progress,
          (index, answers) -> results[index] = noted(answers, reporter));
    }
    return results;
  }

  private double[] noted(Answer[] answers, Reporter reporter) {
    Stream.of(answers).forEach(new Notices(local, reporter)::noted);
    return combined(answers);
  }

  private double[] combined(Answer[] answers) {
    double[] combined = new double[answers[0].distribution().length];
    for (int index = 0; index < answers.length; index++) {
      Format1Member member = saved.get(index);
      double[] own = member.smoothed(answers[index], local.training().rows());
      Arrays.setAll(combined, label -> combined[label] + member.share * own[label]);
    }
    return combined;
  }

  @Override
  public Explanation explain(QueryRows query, Reporter reporter) throws Exception {
    Answer[] answers = local.answerOne(query, members());
    Cases finder = new Cases(local, query);
    List<Explanation.Part> parts = new ArrayList<>();
    for (Format1Member member : saved) {
      Answer answer = answers[parts.size()];
      parts.add(
          new Explanation.Part(
              member.toString(),
              member.share,
              member.smoothed(answer, local.training().rows()),
              finder.evidence(members().get(parts.size()), answer)));
    }
    return finder.of(combined(answers), parts);
  }

  @Override
  public void prepare(Reporter reporter) throws InterruptedException {
    members();
  }

  @Override
  public List<Outline> outline(QueryRows queries, double confidence) throws Exception {
    List<Outline> outlines = new ArrayList<>();
    for (int index = 0; index < queries.size(); index++) {
      QueryRows query = queries.one(index);
      Answer[] answers = local.answerOne(query, members());
      outlines.add(
          new Outline(
              combined(answers),
              new Cases(local, query).weightiest(members().get(0), answers[0], Outline.CASES)));
    }
    return outlines;
  }

  @Override
  public String describe() {
    return "Base learner:   " + local.learner() + "\n\n" + report;
  }
}
