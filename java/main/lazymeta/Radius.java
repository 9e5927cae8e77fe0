package lazymeta;

/** The value of LazyMeta's radius option: a finite number from 0, or the automatic choice. */
public final class Radius {
  /** Lets validation on the training data choose. */
  public static final Radius AUTO = new Radius(Double.NaN);

  private final double value;

  private Radius(double value) {
    this.value = value;
  }

  /** A fixed radius. */
  public static Radius of(double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw Options.refusal("R", "'auto' or a finite number of 0 or more", value);
    }
    return new Radius(value);
  }

  /** Reads a number or "auto". */
  public static Radius parse(String text) {
    try {
      return "auto".equalsIgnoreCase(Options.present("R", text).trim())
          ? AUTO
          : of(Double.parseDouble(text));
    } catch (NumberFormatException e) {
      throw Options.refusal("R", "'auto' or a number such as 0.2", text);
    }
  }

  /** NaN for {@link #AUTO}. */
  public double value() {
    return value;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Radius && Double.compare(value, ((Radius) other).value) == 0;
  }

  @Override
  public int hashCode() {
    return Double.hashCode(value);
  }

  @Override
  public String toString() {
    return Double.isNaN(value) ? "auto" : Double.toString(value);
  }
}
