package lazymeta.engine;

import java.io.Serializable;

/** In format 1: the members, their shares and the report of tuning. */
public final class Plan implements Serializable {
  private static final long serialVersionUID = 1L;

  public Member[] members;
  public double[] shares;
  public String report;
}
