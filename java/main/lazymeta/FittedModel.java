package lazymeta;

import java.io.Serializable;
import lazymeta.engine.Engine;
import lazymeta.engine.Plan;
import lazymeta.engine.Reporter;
import weka.core.Instance;

/** An engine with its plan, which is chosen again as rows arrive. This is what a model saves. */
public final class FittedModel implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Tuning after every update would cost far more than the predictions between them. */
  private static final double GROWTH_BEFORE_RETUNING = 1.5;

  private final Engine engine;
  private final Strategy strategy;
  private Plan plan;
  private int plannedRows;

  private FittedModel(Engine engine, Strategy strategy) {
    this.engine = engine;
    this.strategy = strategy;
  }

  static FittedModel fit(Engine engine, Strategy strategy, Reporter reporter) throws Exception {
    // Bad values are refused now, not at the first query.
    engine.geometries().of(strategy.metric());
    FittedModel model = new FittedModel(engine, strategy);
    model.replan(reporter);
    return model;
  }

  Engine engine() {
    return engine;
  }

  /** Adds a training row. */
  public void add(Instance row) throws InterruptedException {
    engine.add(row, strategy.metric());
  }

  /** The plan, chosen anew if the data has grown by half since the last choice. */
  public synchronized Plan plan(Reporter reporter) throws Exception {
    if (rows() >= GROWTH_BEFORE_RETUNING * plannedRows) {
      replan(reporter);
    }
    return plan;
  }

  /** Makes the plan that a build on all rows so far would make. */
  public synchronized void replan(Reporter reporter) throws Exception {
    if (plan == null || rows() != plannedRows) {
      plan = strategy.plan(engine, reporter);
      plannedRows = rows();
    }
  }

  String describe(Reporter reporter) throws Exception {
    return strategy.describe(plan(reporter));
  }

  private int rows() {
    return engine.training().rows().size();
  }
}
