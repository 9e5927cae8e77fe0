package lazymeta.core;

import java.util.Locale;
import java.util.Optional;
import lazymeta.kernel.SpaceKind;

/** One of the core's learned spaces, as its fitted state. */
public final class LearnedSpace {
  private final byte[] state;

  /** From a saved {@link #state}. */
  public LearnedSpace(byte[] state) {
    this.state = state;
  }

  /** Learns from a dataset's rows, if it has any. The kind is not the plain one. */
  public static Optional<LearnedSpace> of(Dataset dataset, SpaceKind kind, int seed) {
    String json = kind == SpaceKind.AUTO ? "null" : '"' + EnumNames.of(kind) + '"';
    byte[] state = dataset.call(Dataset.QUERY, handle -> Native.learnSpace(handle, json, seed));
    return state.length == 0 ? Optional.empty() : Optional.of(new LearnedSpace(state));
  }

  /** All that was learned, as versioned bytes. Callers do not change them. */
  public byte[] state() {
    return state;
  }

  /** How it was learned. */
  public SpaceKind kind() {
    NativeLibrary.load();
    return SpaceKind.valueOf(Native.nameOfSpace(state).toUpperCase(Locale.ROOT));
  }
}
