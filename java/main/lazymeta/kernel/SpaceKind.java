package lazymeta.kernel;

/** Where distances are measured: on the attributes, or in one of LazyBlend's learned spaces. */
public enum SpaceKind {
  PLAIN,
  /** The learned space that validates best. */
  AUTO,
  RELEVANCE,
  SMOOTH,
  PROJECTION,
  DISCRIMINANT,
  WORD
}
