package lazymeta.core;

import com.google.gson.Gson;
import java.util.List;

/** An attribute whose values in new rows differ from training. {@code src/quality} fills it in. */
public final class Drift {
  /** An attribute's values in one set of rows. */
  public static final class Profile {
    /** The share of the rows that lack it. */
    public double gaps;

    /** Of a number or a text's length: the first decile, the median and the last decile. */
    public double[] quantiles;

    /** The label whose share has changed most, and that share. Null unless it is nominal. */
    public double[] label;
  }

  public int attribute;

  /** The share of the new rows that would have to change to look like the training rows. */
  public double size;

  public Profile before;
  public Profile after;

  static List<Drift> parse(String json) {
    return List.of(new Gson().fromJson(json, Drift[].class));
  }
}
