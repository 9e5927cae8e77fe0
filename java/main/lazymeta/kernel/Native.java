package lazymeta.kernel;

/**
 * The kernel's entry points, implemented in {@code src/bridge/java.rs}. {@link NativeLibrary#load}
 * comes first. Rows travel as the two arrays of a {@link Batch}.
 */
final class Native {
  private Native() {}

  static native String instructionSet();

  static native boolean stderrIsTerminal();

  /** Returns the handle of a model with room for so many rows and stored values. */
  static native long create(String settings, int rows, long values);

  /** Returns the handle of a model of the same rows, in a space fitted to their class. */
  static native long learn(long handle, String supervision, double[] weights);

  static native long storedValues(long handle);

  static native void free(long handle);

  static native void add(long handle, double[] values, int[] layout);

  static native void widen(long handle, int[] attributes, double[] values);

  /** For one query, returns the row and the bits of the sum of each neighbour in turn. */
  static native long[] nearest(
      long handle, double[] values, int[] layout, int k, boolean skipIdentical);

  /** Returns one {@link LocalSet} after another. {@code exclusions} may be null. */
  static native int[] select(
      long handle, double[] values, int[] layout, int[] exclusions, String neighbourhoods);

  static native double[] relativeDistances(
      long handle, double[] values, int[] layout, int[] exclusions, int[] ranks);
}
