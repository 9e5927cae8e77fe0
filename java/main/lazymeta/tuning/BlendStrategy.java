package lazymeta.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import lazymeta.Strategy;
import lazymeta.engine.Engine;
import lazymeta.engine.Geometries;
import lazymeta.engine.Member;
import lazymeta.engine.Plan;
import lazymeta.engine.Progress;
import lazymeta.engine.Reporter;
import lazymeta.kernel.Kernel;
import lazymeta.kernel.Metric;
import lazymeta.kernel.Neighbourhood;
import lazymeta.kernel.Space;

/** LazyBlend's strategy: validates a pool of members, and averages those that do best together. */
public final class BlendStrategy implements Strategy {
  private static final long serialVersionUID = 1L;

  private static final int VALIDATION_ROWS = 150;
  private static final int[] NEAREST = {5, 20, 80};
  private static final int ROWS_IN_RADIUS = 40;
  private static final double SMOOTHING = 0.3;

  /** In large nominal data, a good share of all rows can tie with the k-th. */
  private static final int MOST_ROWS = 1000;

  private final int size;

  /** Blends so many members. */
  public BlendStrategy(int size) {
    this.size = size;
  }

  @Override
  public Metric metric() {
    return Metric.in(Space.PLAIN);
  }

  @Override
  public Plan plan(Engine engine, Reporter reporter) throws Exception {
    if (engine.training().rows().size() < Validation.FEWEST_ROWS) {
      return Plan.of(
          within(0, false), "There are too few rows to validate, so the eager learner answers.\n");
    }
    Validation validation = new Validation(engine, VALIDATION_ROWS);
    try (Progress progress = reporter.progress("tuning", validation.rows().size())) {
      List<Member> pool = pool(engine, validation, progress);
      double[][][] distributions = new double[validation.rows().size()][][];
      for (int fold = 0; fold < validation.folds(); fold++) {
        int[] indices = validation.fold(fold);
        // A space that had seen a row's class would flatter its members.
        try (Geometries blind = engine.geometries().fittedWithout(validation.hiddenFrom(indices))) {
          double[][][] found = validation.predict(pool, indices, blind, progress);
          for (int place = 0; place < indices.length; place++) {
            distributions[indices[place]] = found[place];
          }
        }
      }
      return new Team(pool, validation.rows(), distributions).pick(size);
    }
  }

  private List<Member> pool(Engine engine, Validation validation, Progress progress)
      throws Exception {
    boolean weights = engine.learner().takesWeights();
    List<Member> pool = new ArrayList<>(List.of(within(0, weights)));
    int[] rows = {Math.min(ROWS_IN_RADIUS, engine.training().rows().size() - 1)};
    Arrays.stream(validation.radiiHolding(metric(), rows, progress))
        .filter(Double::isFinite)
        .forEach(radius -> pool.add(within(radius, weights)));
    for (Space space : Space.values()) {
      for (int k : NEAREST) {
        pool.add(
            new Member(
                Metric.in(space),
                Neighbourhood.nearest(k, Kernel.LINEAR, weights).atMost(MOST_ROWS),
                SMOOTHING));
      }
    }
    return pool;
  }

  private Member within(double radius, boolean weights) {
    return new Member(
        metric(),
        Neighbourhood.within(radius, Kernel.INVERSE, weights).atMost(MOST_ROWS),
        SMOOTHING);
  }

  @Override
  public String describe(Plan plan) {
    return "\n" + plan.report();
  }
}
