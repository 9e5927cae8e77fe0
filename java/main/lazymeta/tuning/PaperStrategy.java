package lazymeta.tuning;

import lazymeta.Strategy;
import lazymeta.engine.Engine;
import lazymeta.engine.Member;
import lazymeta.engine.Plan;
import lazymeta.engine.Reporter;
import lazymeta.kernel.Kernel;
import lazymeta.kernel.Metric;
import lazymeta.kernel.Neighbourhood;

/** LazyMeta's strategy: one neighbourhood, of which at most the radius is tuned. */
public final class PaperStrategy implements Strategy {
  private static final long serialVersionUID = 1L;

  private final Metric metric;
  private final double radius;
  private final int k;
  private final Kernel kernel;
  private final boolean weights;

  /** A positive k takes precedence over the radius, and a radius of NaN is tuned. */
  public PaperStrategy(Metric metric, double radius, int k, Kernel kernel, boolean weights) {
    this.metric = metric;
    this.radius = radius;
    this.k = k;
    this.kernel = kernel;
    this.weights = weights;
  }

  @Override
  public Metric metric() {
    return metric;
  }

  @Override
  public Plan plan(Engine engine, Reporter reporter) throws Exception {
    if (k > 0) {
      return Plan.of(new Member(metric, Neighbourhood.nearest(k, kernel, weights)), "");
    }
    return Double.isNaN(radius)
        ? RadiusRace.run(engine, this::within, reporter)
        : Plan.of(within(radius), "");
  }

  private Member within(double relativeRadius) {
    return new Member(metric, Neighbourhood.within(relativeRadius, kernel, weights));
  }

  @Override
  public String describe(Plan plan) {
    Member member = plan.members().get(0);
    String given = weights ? ", as weights" : ", as copies";
    return String.join(
        "\n",
        "Distance:       " + metric,
        "Neighbourhood:  "
            + (member.neighbourhood().isEager() ? "radius 0, the eager learner" : member + given),
        plan.report().isEmpty() ? "" : "\n" + plan.report());
  }
}
