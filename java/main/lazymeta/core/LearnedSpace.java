package lazymeta.core;

import java.util.Locale;
import java.util.Optional;
import lazymeta.kernel.SpaceKind;

/** One of the core's learned spaces, as its fitted state. */
public final class LearnedSpace {
  private final byte[] state;

  /** Restores a space from its saved {@link #state}. */
  public LearnedSpace(byte[] state) {
    this.state = state;
  }

  /** Learns a space from a dataset's rows. Empty if there are none. The kind must not be PLAIN. */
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
