package lazymeta.engine;

import java.io.Serializable;
import weka.core.Instances;

/** In format 1: the header. */
public final class Schema implements Serializable {
  private static final long serialVersionUID = 1L;

  public Instances header;
}
