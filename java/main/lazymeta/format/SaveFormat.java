package lazymeta.format;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;

/**
 * The version of saved models. A scheme writes it before its record, so that an older release stops
 * there. Any change to a record needs a new version, and a migration.
 */
public final class SaveFormat {
  private static final int CURRENT = 3;

  private SaveFormat() {}

  /** Writes the current version. */
  public static void write(ObjectOutputStream out) throws IOException {
    out.writeInt(CURRENT);
    // Ends the stream's block. Otherwise Java's exception about unread data would hide ours.
    out.writeObject(null);
  }

  /** Reads a version, and refuses one from a later release. */
  public static int read(ObjectInputStream in) throws IOException, ClassNotFoundException {
    int format = in.readInt();
    if (format > CURRENT) {
      throw new InvalidObjectException(
          String.format(
              "This model has format %d, and the installed LazyMeta package reads up to format %d."
                  + " Install a newer version of the package.",
              format, CURRENT));
    }
    if (format > 1) {
      in.readObject();
    }
    return format;
  }
}
