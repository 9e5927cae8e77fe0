package lazymeta.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Reader;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A text in UTF-8, or as its byte-order mark says, with every line end as one line feed. */
final class TextReader extends Reader {
  private final LineNumberReader lines;

  TextReader(InputStream in) throws IOException {
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setInputStream(in)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    lines =
        new LineNumberReader(
            new InputStreamReader(
                bytes, Objects.requireNonNullElse(bytes.getBOMCharsetName(), "UTF-8")));
  }

  @Override
  public int read(char[] buffer, int start, int most) throws IOException {
    for (int count = 0; count < most; count++) {
      // Only this form of read() joins line ends.
      int next = lines.read();
      if (next < 0) {
        return count > 0 ? count : -1;
      }
      buffer[start + count] = (char) next;
    }
    return most;
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
