package lazymeta;

import java.io.Serializable;
import lazymeta.engine.Engine;
import lazymeta.engine.Plan;

/** In format 1: a built classifier. */
public final class FittedModel implements Serializable {
  private static final long serialVersionUID = 1L;

  public Engine engine;
  public Serializable strategy;
  public Plan plan;
  public int plannedRows;
}
