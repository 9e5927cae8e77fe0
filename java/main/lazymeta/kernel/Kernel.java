package lazymeta.kernel;

/** How a selected row's weight falls with its distance. The paper's is the inverse. */
public enum Kernel {
  INVERSE,
  LINEAR,
  EPANECHNIKOV,
  TRICUBE,
  GAUSSIAN,
  CONSTANT
}
