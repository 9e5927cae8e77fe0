package lazymeta.engine;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import lazymeta.kernel.Geometry;
import weka.core.Instance;
import weka.core.Instances;

/** Turns the members' answers into predictions, counts them, and tells the user of trouble. */
public final class Predictor {
  /** The queries from which a better radius is worked out. */
  private static final int SAMPLE = 64;

  private static final int USEFUL_ROWS = 10;

  private final Engine engine;
  private final Plan plan;
  private final Reporter reporter;

  /** Predicts by the plan. */
  public Predictor(Engine engine, Plan plan, Reporter reporter) {
    this.engine = engine;
    this.plan = plan;
    this.reporter = reporter;
  }

  /** Predicts one query on the caller's thread. */
  public double[] predict(Instance query) throws Exception {
    double[][] result = new double[1][];
    engine.answerOne(
        query, plan.members(), (index, masked, answers) -> result[0] = conclude(masked, answers));
    return result[0];
  }

  /** Predicts all queries on the workers. */
  public double[][] predict(Instances queries) throws Exception {
    double[][] results = new double[queries.size()][];
    LongAdder empty = new LongAdder();
    try (Progress progress = reporter.progress("predicting", queries.size())) {
      engine.answerAll(
          new Queries(engine, queries, plan.members()),
          progress,
          (index, masked, answers) -> {
            results[index] = conclude(masked, answers);
            empty.add(answers[0].set.selected() == 0 ? 1 : 0);
          });
    }
    Member member = plan.members().get(0);
    boolean fixedRadius = plan.report().isEmpty() && member.neighbourhood().radius() > 0;
    if (fixedRadius && queries.size() > 1 && 2 * empty.sum() > queries.size()) {
      Geometry geometry = engine.geometries().of(member.metric());
      reporter.once(
          relation() + member,
          () ->
              String.format(
                  Locale.ROOT,
                  "%s selects no row for %d of %d queries, so the eager learner answers them. %s",
                  member,
                  empty.sum(),
                  queries.size(),
                  advice(geometry, queries.subList(0, Math.min(SAMPLE, queries.size())))));
    }
    return results;
  }

  private String advice(Geometry geometry, List<Instance> queries) {
    int rows = Math.max(1, Math.min(USEFUL_ROWS, engine.training().rows().size() / 2));
    double radius = Radii.holding(geometry.relativeDistances(queries, null, rows), 0.9);
    return Double.isNaN(radius)
        ? "No radius would: the rows do not differ from these queries."
        : "Try -R " + radius + " or -R auto.";
  }

  private double[] conclude(Instance query, Answer[] answers) throws Exception {
    for (Answer answer : answers) {
      engine.measures().addAnswer(answer.set, answer.failure != null);
      if (answer.failure != null) {
        reporter.once(
            relation() + engine.learner(),
            () ->
                String.format(
                    Locale.ROOT,
                    "the complete-set model answers where %s fails on a local set. The first such"
                        + " set has %d rows, and the cause is %s",
                    engine.learner(),
                    answer.set.entries(),
                    answer.failure));
      }
    }
    return plan.combine(engine.distributions(answers, query));
  }

  private String relation() {
    return engine.training().rows().relationName();
  }
}
