package lazymeta.kernel;

/** How the differences in single attributes add up. */
public enum Distance {
  EUCLIDEAN,
  MANHATTAN
}
