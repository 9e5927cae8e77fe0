package lazymeta.engine;

import java.io.Serializable;

/** In format 1: the rows, the base learner and the seed. */
public final class Engine implements Serializable {
  private static final long serialVersionUID = 1L;

  public TrainingSet training;
  public int seed;
  public Serializable template;
}
