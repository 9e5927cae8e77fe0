package lazymeta.search;

import java.io.Serializable;

/** In format 1: what NativeNNSearch knew of its rows. */
public final class MirroredRows implements Serializable {
  private static final long serialVersionUID = 1L;

  public String attributes;
  public boolean inverted;
  public boolean normalize;
  public WideningRanges ranges;
  public boolean used;
  public int ranged;
}
