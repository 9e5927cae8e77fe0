package lazymeta;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;

/**
 * The version of saved models. A scheme writes it before its model, so that an older release stops
 * before it meets an unknown class. Any change to a serialized field needs a new version.
 */
public final class SaveFormat {
  private static final int CURRENT = 1;

  private SaveFormat() {}

  /** Writes the current version. */
  public static void write(ObjectOutputStream out) throws IOException {
    out.writeInt(CURRENT);
  }

  /** Reads a version, and refuses one from a later release. */
  public static void check(ObjectInputStream in) throws IOException {
    int format = in.readInt();
    if (format > CURRENT) {
      throw new InvalidObjectException(
          String.format(
              "This model has format %d, and the installed LazyMeta package reads up to format %d."
                  + " Install a newer version of the package.",
              format, CURRENT));
    }
  }
}
