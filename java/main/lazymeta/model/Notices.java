package lazymeta.model;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import lazymeta.core.Dataset;
import lazymeta.core.LocalSet;
import lazymeta.local.Answer;
import lazymeta.local.LocalLearner;
import lazymeta.local.Member;
import lazymeta.tuning.Radii;
import lazymeta.work.Measures;
import lazymeta.work.Reporter;
import weka.core.Instance;

/** Counts a WEKA learner's answers, and tells the user of trouble with them. */
public final class Notices {
  /** The number of queries used to suggest a better radius. */
  private static final int SAMPLE = 64;

  private static final int USEFUL_ROWS = 10;

  private final LocalLearner local;
  private final Measures measures;
  private final Reporter reporter;
  private final LongAdder empty = new LongAdder();

  /** For one batch of queries. */
  public Notices(LocalLearner local, Reporter reporter) {
    this(local, local.measures(), reporter);
  }

  /** The same, but the answers are counted in other measures. */
  public Notices(LocalLearner local, Measures measures, Reporter reporter) {
    this.measures = measures;
    this.local = local;
    this.reporter = reporter;
  }

  /** Records an answer, and returns its distribution. Any thread may call it. */
  public double[] noted(Answer answer) {
    LocalSet set = answer.set();
    measures.addAnswer(
        set.selected(),
        set.size(),
        answer.source() == Answer.Source.EAGER_MODEL,
        answer.failure().isPresent());
    empty.add(set.selected() == 0 ? 1 : 0);
    if (answer.source() == Answer.Source.CLASSES) {
      Exception cause = answer.failure().or(local.eager()::failure).orElseThrow();
      once(
          "classes",
          () ->
              "the classes of the training rows answer where "
                  + local.learner()
                  + " gives no answer. The first cause is "
                  + cause);
    } else if (answer.failure().isPresent()) {
      once(
          "eager",
          () ->
              String.format(
                  Locale.ROOT,
                  "the eager model answers where %s fails on a local set. The first such set has %d"
                      + " rows, and the cause is %s",
                  local.learner(),
                  set.entries(),
                  answer.failure().get()));
    }
    return answer.distribution();
  }

  /** After a batch: names a better radius if this one left most queries without rows. */
  void adviseOnRadius(Member member, List<Instance> queries) {
    if (queries.size() > 1 && 2 * empty.sum() > queries.size()) {
      once(
          member.neighbourhood().toString(),
          () ->
              String.format(
                  Locale.ROOT,
                  "%s selects no row for %d of %d queries, so the eager learner answers them. %s",
                  member.neighbourhood(),
                  empty.sum(),
                  queries.size(),
                  advice(member.dataset(), queries.subList(0, Math.min(SAMPLE, queries.size())))));
    }
  }

  private String advice(Dataset dataset, List<Instance> queries) {
    int rows = Math.clamp(local.training().rows().size() / 2, 1, USEFUL_ROWS);
    double radius =
        Radii.holding(
            dataset.relativeDistances(local.training().inputsOf(queries), null, rows), 0.9);
    return Double.isNaN(radius)
        ? "No radius would: the rows do not differ from these queries."
        : "Try -R " + radius + " or -R auto.";
  }

  private void once(String topic, Supplier<String> message) {
    reporter.once(local.training().rows().relationName() + local.learner() + topic, message);
  }
}
