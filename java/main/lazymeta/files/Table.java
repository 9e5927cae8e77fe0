package lazymeta.files;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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

  /** The place of the column with this name, however it is spelled; -1 if there is none. */
  default int columnOf(String name) {
    return name.isEmpty() ? Spellings.NONE : new Spellings(names()).indexOf(name);
  }

  /** The places of the columns that an option lists by name or number, or with "all". */
  default int[] columnsOf(String option, String list) {
    return list.equals("all") && columnOf(list) == Spellings.NONE
        ? IntStream.range(0, names().size()).toArray()
        : ColumnChoices.findAll(option, list, names());
  }

  /** What the user should know about how the file was read. */
  default List<String> notes() {
    return List.of();
  }

  /** Says which attribute each column of numbers or dates is read for, before any is read. */
  default void follow(Map<Integer, Attribute> trained) throws IOException {}

  /** Where the current row is, for a message. */
  String place();

  /** Moves to the next row, and tells whether there is one. */
  boolean next() throws IOException;

  /** A cell of the current row; null for a gap. */
  String text(int column);

  /** A cell as a number, or as the milliseconds of a date. NaN if it is neither. */
  double quantity(int column, Attribute wanted);

  @Override
  void close() throws IOException;
}
