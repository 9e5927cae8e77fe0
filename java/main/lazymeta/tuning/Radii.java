package lazymeta.tuning;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Picks radii that people can read and type. */
public final class Radii {
  private static final MathContext DIGITS = new MathContext(3, RoundingMode.CEILING);

  private Radii() {}

  /**
   * A radius with few digits, just above the given quantile of some relative distances. NaN if all
   * are NaN.
   */
  public static double holding(double[] relativeDistances, double share) {
    double[] known = Arrays.stream(relativeDistances).filter(Double::isFinite).sorted().toArray();
    return known.length == 0 ? Double.NaN : above(known[(int) (share * (known.length - 1))]);
  }

  /** For each rank m, the radius that holds m rows around the median query, or NaN. */
  public static double[] typical(double[] byQueryAndRank, int ranks) {
    return IntStream.range(0, ranks)
        .mapToDouble(rank -> holding(column(byQueryAndRank, rank, ranks), 0.5))
        .toArray();
  }

  /** The relative distances at one rank. */
  public static double[] column(double[] byQueryAndRank, int rank, int ranks) {
    return IntStream.range(0, byQueryAndRank.length / ranks)
        .mapToDouble(query -> byQueryAndRank[query * ranks + rank])
        .toArray();
  }

  /** The first radius of three digits that selects a row at this relative distance. */
  public static double above(double relativeDistance) {
    // On gridded data, many rows lie at the same distance apart from rounding. The margin includes
    // them all.
    return BigDecimal.valueOf(relativeDistance * (1 + 1e-9) + 1e-12).round(DIGITS).doubleValue();
  }
}
