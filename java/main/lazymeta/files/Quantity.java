package lazymeta.files;

/** A cell as a number or a date, in each of two rival {@link Notation}s. */
final class Quantity {
  private final double inLeading;
  private final double inRival;

  /** A number's currency or unit, or a time's offset. Empty if there is none. */
  final String unit;

  private Quantity(double inLeading, double inRival, String unit) {
    this.inLeading = inLeading;
    this.inRival = inRival;
    this.unit = unit;
  }

  /** A value is NaN where its notation cannot read the cell. Returns null if neither can. */
  static Quantity of(double inLeading, double inRival, String unit) {
    return Double.isNaN(inLeading) && Double.isNaN(inRival)
        ? null
        : new Quantity(inLeading, inRival, unit);
  }

  double in(Notation notation) {
    return notation.leads() ? inLeading : inRival;
  }
}
