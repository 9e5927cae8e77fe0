package lazymeta.format;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/** Writes the fields of a saved record, and checksums over them. */
public final class RecordOutput extends DataOutputStream {
  private final CRC32 checksum;

  /** The stream stays open. */
  public RecordOutput(OutputStream stream) {
    this(stream, new CRC32());
  }

  private RecordOutput(OutputStream stream, CRC32 checksum) {
    super(new CheckedOutputStream(stream, checksum));
    this.checksum = checksum;
  }

  /** Writes bytes with their length. */
  public void writeBlock(byte[] bytes) throws IOException {
    writeInt(bytes.length);
    write(bytes);
  }

  /** Writes text of any length. */
  public void writeText(String text) throws IOException {
    writeBlock(text.getBytes(StandardCharsets.UTF_8));
  }

  /** Writes one of WEKA's own objects, such as a header or a learner. */
  public void writeWekaObject(Object object) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream objects = new ObjectOutputStream(bytes)) {
      objects.writeObject(object);
    }
    writeBlock(bytes.toByteArray());
  }

  /** Writes the checksum of all that came before. */
  public void seal() throws IOException {
    writeInt((int) checksum.getValue());
  }
}
