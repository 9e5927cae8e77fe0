package lazymeta.kernel;

/** In format 1: where distances are measured. */
public enum Space {
  PLAIN,
  VALUE_DIFFERENCE,
  DISCRIMINANT
}
