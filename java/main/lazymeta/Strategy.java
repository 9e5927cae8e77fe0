package lazymeta;

import java.io.Serializable;
import lazymeta.engine.Engine;
import lazymeta.engine.Plan;
import lazymeta.engine.Reporter;
import lazymeta.kernel.Metric;

/** A scheme's options at build time: how it arrives at a plan. Implementations are immutable. */
public interface Strategy extends Serializable {
  /** The plain metric, under which the training rows are checked. */
  Metric metric();

  /** Chooses the members, from the training rows alone. */
  Plan plan(Engine engine, Reporter reporter) throws Exception;

  /** The lines that describe the plan in the model's text. */
  String describe(Plan plan);
}
