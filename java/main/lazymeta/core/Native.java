package lazymeta.core;

/**
 * The core's entry points, implemented in {@code src/bridge/java}. {@link NativeLibrary#load} comes
 * first. Rows travel as the two arrays of a {@link Batch}, and {@code own} is {@link
 * QueryRows#places}.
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

  /** {@code weights} may be null. */
  static native void add(long handle, double[] values, int[] layout, double[] weights);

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

  /** Returns the two numbers of a {@link Score}. {@code cases} are those of a {@link Truth}. */
  static native double[] score(int labels, double[] cases, double[] answers);

  /** Returns the gain in loss, and the same in standard errors. */
  static native double[] compare(
      int labels, double[] cases, double[] ours, double[] theirs, int[] clusters);

  static native void setGroups(long handle, int[] groups);

  static native boolean isManhattan(long handle);

  /** Returns the handle of a dataset of the same rows, each divided by its length. */
  static native long withUnitLength(long handle);

  /**
   * Returns the fitted state of a space, which is empty without rows. If the kind is "null",
   * validation chooses one.
   */
  static native byte[] learnSpace(long handle, String kind, long seed);

  static native String nameOfSpace(byte[] state);

  /** Returns the handle of a dataset of the same rows in a learned space. */
  static native long inSpace(long handle, byte[] state);

  /** Returns the rows that a blend validates on. */
  static native int[] validationRows(long handle, String options);

  /** Gives the dataset a blend, and returns its fitted state. {@code guest} may be null. */
  static native byte[] fitBlend(long handle, String options, double[] guest);

  static native void restoreBlend(long handle, byte[] state);

  static native long blendBytes(long handle);

  /** Returns the lines that {@link BlendPlan} reads. */
  static native String blendPlan(long handle);

  /**
   * Returns one {@link BlendAnswer} after another. {@code guest} may be null. A confidence of NaN
   * asks for no explanation.
   */
  static native double[] predict(
      long handle,
      double[] values,
      int[] layout,
      int[] own,
      double[] guest,
      double confidence,
      boolean withParts);

  /** Returns one rough distribution after another, or none if the guest is the only member. */
  static native double[] sketch(long handle, double[] values, int[] layout, int[] own);

  /** Returns two coordinates for each row in a learned space, or in the blend's if that is null. */
  static native double[] plane(long handle, double[] values, int[] layout, byte[] space, int basis);

  /** Returns the handle of an empty dataset that holds a profile of this one. */
  static native long profile(long handle, long seed);

  /** Returns one {@link Profile.Verdict} after another. */
  static native double[] judge(
      long handle, double[] values, int[] layout, int[] own, int contrasts);
}
