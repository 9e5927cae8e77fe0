package lazymeta.tools;

import java.util.List;
import lazymeta.LazyClassifier;
import lazymeta.Strategy;
import lazymeta.engine.Engine;
import lazymeta.engine.Member;
import lazymeta.engine.Plan;
import lazymeta.engine.Reporter;
import lazymeta.kernel.Distance;
import lazymeta.kernel.Kernel;
import lazymeta.kernel.Metric;
import lazymeta.kernel.Neighbourhood;
import weka.classifiers.bayes.NaiveBayes;
import weka.core.Option;

/** A blend whose members and shares are known: radius 0.2 for 0.75, and the eager learner. */
public final class TwoRadii extends LazyClassifier {
  private static final long serialVersionUID = 1L;

  /** With NaiveBayes as the base learner. */
  public TwoRadii() {
    super(new NaiveBayes());
  }

  @Override
  protected List<Option> ownOptions() {
    return List.of();
  }

  @Override
  protected Strategy strategy() {
    return new Fixed();
  }

  private static final class Fixed implements Strategy {
    private static final long serialVersionUID = 1L;

    @Override
    public Metric metric() {
      return new Metric(Distance.EUCLIDEAN, true);
    }

    @Override
    public Plan plan(Engine engine, Reporter reporter) {
      return new Plan(List.of(within(0.2), within(0)), new double[] {0.75, 0.25}, "");
    }

    private Member within(double radius) {
      return new Member(metric(), Neighbourhood.within(radius, Kernel.INVERSE, false));
    }

    @Override
    public String describe(Plan plan) {
      return plan.members().toString();
    }
  }
}
