package lazymeta.tuning;

import java.io.Serializable;

/** In format 1: LazyBlend's options at build time. */
public final class BlendStrategy implements Serializable {
  private static final long serialVersionUID = 1L;

  public int size;
}
