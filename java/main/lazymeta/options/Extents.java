package lazymeta.options;

import lazymeta.core.Neighbourhood;

/** The special values of LazyMeta's radius and k, and how options spell them. */
public final class Extents {
  /** The radius that lets validation choose. */
  public static final double AUTO_RADIUS = Double.NaN;

  /** The radius that the getter returns while k is in use. Setting it changes nothing. */
  public static final double UNUSED_RADIUS = Double.NEGATIVE_INFINITY;

  /** The k that lets validation choose. */
  public static final int AUTO_K = Neighbourhood.OPEN_K;

  private static final String AUTO = "auto";

  private Extents() {}

  /** Returns a finite radius from 0, and refuses any other. */
  public static double fixedRadius(double radius) {
    if (!(radius >= 0 && Double.isFinite(radius))) {
      throw Options.refusal("R", "'auto' or a finite number of 0 or more", radius);
    }
    return radius;
  }

  /** Reads a number or "auto". */
  public static double parseRadius(String text) {
    try {
      return AUTO.equalsIgnoreCase(text.trim())
          ? AUTO_RADIUS
          : fixedRadius(Double.parseDouble(text));
    } catch (NumberFormatException e) {
      throw Options.refusal("R", "'auto' or a number such as 0.2", text);
    }
  }

  /** The inverse of {@link #parseRadius}. */
  public static String radiusText(double radius) {
    return radius == UNUSED_RADIUS
        ? "unused: k decides"
        : Double.isNaN(radius) ? AUTO : Double.toString(radius);
  }

  /** Reads a whole number or "auto". */
  public static int parseNeighbours(String text) {
    try {
      return AUTO.equalsIgnoreCase(text.trim())
          ? AUTO_K
          : Options.notNegative("K", Integer.parseInt(text.trim()));
    } catch (NumberFormatException e) {
      throw Options.refusal("K", "'auto' or a whole number", text);
    }
  }

  /** The inverse of {@link #parseNeighbours}. */
  public static String neighboursText(int k) {
    return k == AUTO_K ? AUTO : Integer.toString(k);
  }
}
