package lazymeta.kernel;

/** How the differences in single attributes add up. */
public enum Distance {
  EUCLIDEAN,
  MANHATTAN,
  /** The Euclidean distance between rows that are each divided by their own length. */
  COSINE
}
