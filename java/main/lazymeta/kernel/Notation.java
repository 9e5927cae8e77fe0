package lazymeta.kernel;

/** A convention for numbers or for dates. Each has one rival, which may read a cell otherwise. */
public enum Notation {
  DECIMAL_POINT,
  DECIMAL_COMMA,
  DAY_FIRST,
  MONTH_FIRST
}
