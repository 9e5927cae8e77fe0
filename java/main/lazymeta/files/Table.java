package lazymeta.files;

import java.io.IOException;
import java.util.List;
import weka.core.Attribute;

/**
 * The rows of a file, to be read one at a time. A cell has its text, and a value if one is asked
 * for.
 */
public interface Table extends AutoCloseable {
  /** The names of the columns. */
  List<String> names();

  /** The number of rows. */
  int size();

  /** Moves to the next row, and tells whether there is one. */
  boolean next() throws IOException;

  /** A cell of the current row; null for a gap. */
  String text(int column);

  /** A cell as a number, or as the milliseconds of a date. NaN if it is neither. */
  double quantity(int column, Attribute wanted) throws IOException;

  @Override
  void close() throws IOException;
}
