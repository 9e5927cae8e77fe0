package lazymeta.kernel;

/** Where distances are measured: on the attributes, or in a space fitted to the class. */
public enum Space {
  PLAIN,
  VALUE_DIFFERENCE,
  DISCRIMINANT
}
