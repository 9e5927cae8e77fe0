package lazymeta.format;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import weka.core.SerializationHelper;

/**
 * Reads what a {@link RecordOutput} wrote. A corrupt length cannot make it allocate more than the
 * file holds.
 */
public final class RecordInput extends DataInputStream {
  private final CRC32 checksum;

  /** It does not buffer, so the stream can be read further afterwards. */
  public RecordInput(InputStream stream) {
    this(stream, new CRC32());
  }

  private RecordInput(InputStream stream, CRC32 checksum) {
    super(new CheckedInputStream(stream, checksum));
    this.checksum = checksum;
  }

  /** Reads bytes with their length. */
  public byte[] readBlock() throws IOException {
    return readNBytes(readCount(Integer.MAX_VALUE));
  }

  /** Reads a number from 0 up to a limit. */
  public int readCount(int most) throws IOException {
    int count = readInt();
    if (count < 0 || count > most) {
      throw damaged(null);
    }
    return count;
  }

  /** Reads text. */
  public String readText() throws IOException {
    return new String(readBlock(), StandardCharsets.UTF_8);
  }

  /** Deserialises one of WEKA's objects. The block must have passed {@link #verify}. */
  public static Object wekaObject(byte[] block) throws IOException, ClassNotFoundException {
    try (ObjectInputStream objects =
        SerializationHelper.getObjectInputStream(new ByteArrayInputStream(block))) {
      return objects.readObject();
    }
  }

  /** Reads a checksum, and throws unless it matches everything read so far. */
  public void verify() throws IOException {
    if ((int) checksum.getValue() != readInt()) {
      throw damaged(null);
    }
  }

  /** The exception for a corrupt record. */
  public static IOException damaged(Exception cause) {
    IOException damaged =
        new InvalidObjectException("The saved model is damaged. Copy it again, or build it anew.");
    damaged.initCause(cause);
    return damaged;
  }
}
