package lazymeta.core;

/**
 * The core's entry points, implemented in {@code src/bridge/java}. {@link NativeLibrary#load} comes
 * first. Rows travel as a {@link Batch} or as its two arrays, results are filled into {@code out},
 * and {@code own} is {@link QueryRows#places}.
 */
final class Native {
  private Native() {}

  static native String instructionSet();

  static native boolean stderrIsTerminal();

  /** The nanoseconds that the core's own threads have worked for the calling one. */
  static native long helpReceived();

  /** Returns the handle of a dataset with room for so many rows and stored values. */
  static native long create(String settings, int rows, long values);

  /** Returns the handle of a dataset of the same rows, in a space of model format 1. */
  static native long inFormat1(long handle, String space);

  static native long bytes(long handle);

  /** Frees a dataset, and stops any fit that is using it. */
  static native void free(long handle);

  /** {@code weights} and {@code groups} may be null. */
  static native void add(long handle, Batch rows, double[] weights, double[] groups);

  static native void widen(long handle, int[] attributes, double[] values);

  /** For one query, returns the row and the bits of the sum of each neighbour in turn. */
  static native long[] nearest(
      long handle, double[] values, int[] layout, int k, boolean skipIdentical);

  /** Returns one {@link LocalSet} after another. {@code exclusions} may be null. */
  static native int[] select(
      long handle, double[] values, int[] layout, int[] exclusions, String neighbourhoods);

  /** {@code exclusions} may be null. */
  static native double[] relativeDistances(
      long handle, double[] values, int[] layout, int[] exclusions, int[] ranks);

  static native boolean isManhattan(long handle);

  /** Returns the handle of a dataset of the same rows, each divided by its length. */
  static native long withUnitLength(long handle);

  static native void heldOut(
      long handle, int folds, double hidden, int rows, long seed, Columns.HeldOut out);

  static native void ranks(double[] scores, int schemes, boolean isLoss, double level, Ranks out);

  /** Returns the winner's place. It passes on whatever the learner throws. */
  static native int race(
      int labels,
      double[] classes,
      double[] weights,
      int[] clusters,
      double budget,
      double search,
      double[] costs,
      int trainingRows,
      Race learner,
      Columns.Scores out)
      throws Exception;

  /**
   * Returns the fitted state of a space, which is empty without rows. If the kind is "null",
   * validation chooses one.
   */
  static native byte[] learnSpace(long handle, String kind, long seed);

  static native String nameOfSpace(byte[] state);

  /** Returns the handle of a dataset of the same rows in a learned space. */
  static native long inSpace(long handle, byte[] state);

  /** Returns two coordinates for each row. */
  static native double[] plane(long handle, byte[] space, Batch rows, int basis);

  static native void heldOutOfBlend(long handle, String options, Columns.HeldOut out);

  /** Turns a dataset into a blend. */
  static native void fitBlend(long handle, String options, double[] guest);

  static native void restoreBlend(long handle, byte[] state, String options, int rows);

  static native byte[] blendState(long handle);

  static native long blendBytes(long handle);

  static native boolean isOutgrown(long handle);

  static native boolean hasOutgrown(int rows, int fitted);

  /** Returns the number of validation rows. */
  static native int blendPlan(long handle, Columns.Scores out);

  static native void predict(
      long handle, Batch rows, int[] own, double[] guest, Columns.Predictions out);

  static native void outline(
      long handle,
      Batch rows,
      int[] own,
      double[] guest,
      double confidence,
      int cases,
      Columns.Outlines out);

  static native void validated(
      long handle, Batch like, double confidence, Columns.HeldOut rows, Columns.Outlines out);

  static native void parts(long handle, Batch row, int[] own, double[] guest, Columns.Parts out);

  static native double[] blendPlane(long handle, Batch rows, int basis);

  /** Without rows, it judges the training rows. */
  static native double[] suspicion(long handle, Batch rows);

  static native int[] suspects(long handle, double[] suspicion, double percent);

  /** Returns the handle of an explainer. It passes on whatever the probes throw. */
  static native long explainer(long handle, long seed, Explainer.Probes probes);

  static native long explainerOfBlend(long handle);

  static native void unusualness(
      long handle, int width, Batch rows, int[] own, Columns.Unusualness out);

  /** Here and below, a negative label stands for each row's likeliest. */
  static native void effects(
      long handle, int width, Batch rows, double[] answers, int label, Columns.Effects out);

  static native void importance(long handle, int label, Columns.Importance out);

  /** Returns a {@link Drift} for each attribute that has one, as JSON. */
  static native String drift(long handle, int width, Batch training, Batch rows);

  /** Returns a {@link Quality} as JSON. */
  static native String quality(double[] outcomes, double[] trivial, int positive, double threshold);

  static native void layout(String[][][] samples, Columns.Layout out);

  /** Returns the handle of a survey. Enums travel as ordinals, and rows as joined cells. */
  static native long survey(int width, char separator, int[] notations);

  static native void see(long handle, String row, int[] lengths, long line);

  static native void findings(long handle, Columns.Findings out);

  static native void compare(long handle, int column, int trained);

  static native void settle(
      long handle, int column, boolean dates, int trained, String unit, Columns.Settled out);

  static native double[] quantities(long handle, String row, int[] lengths);

  static native boolean isGap(String cell);

  static native boolean isBare(String cell, boolean date);

  static native int identity(
      String name, double[] values, boolean nominal, double[] classes, int labels);
}
