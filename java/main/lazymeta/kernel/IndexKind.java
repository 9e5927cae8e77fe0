package lazymeta.kernel;

/** How nearest rows are found. All give the same rows. */
public enum IndexKind {
  AUTO,
  SCAN,
  KD_TREE,
  BALL_TREE
}
