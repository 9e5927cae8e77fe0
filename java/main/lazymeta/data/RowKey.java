package lazymeta.data;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import weka.core.Instance;

/**
 * A hash key for a row. Two keys are equal if their rows agree in every attribute but the class.
 */
public final class RowKey {
  private final Instance row;
  private final int hash;

  /** The row must belong to a data set, and must not change afterwards. */
  public RowKey(Instance row) {
    this.row = row;
    int sum = 0;
    for (int position = 0; position < row.numValues(); position++) {
      if (counts(row, position)) {
        sum = 1_000_003 * sum + Double.hashCode(stored(row, position)) + row.index(position);
      }
    }
    hash = sum;
  }

  /** A key that tells rows of different classes apart too. */
  public static Object withClass(Instance row) {
    return List.of(new RowKey(row), row.classValue());
  }

  /**
   * A row's value, where a text counts as its hash. Its index would not do, since that differs from
   * header to header. The shift makes the hash fit a double.
   */
  static double valueOf(Instance row, int index) {
    if (!row.attribute(index).isString() || row.isMissing(index)) {
      return row.value(index);
    }
    byte[] text = row.stringValue(index).getBytes(StandardCharsets.UTF_8);
    return UUID.nameUUIDFromBytes(text).getLeastSignificantBits() >> 11;
  }

  private static double stored(Instance row, int position) {
    return row.attributeSparse(position).isString()
        ? valueOf(row, row.index(position))
        : row.valueSparse(position);
  }

  /** Zeros are skipped, so that a sparse row equals its dense form. */
  private static boolean counts(Instance row, int position) {
    return (row.valueSparse(position) != 0 || row.attributeSparse(position).isString())
        && row.index(position) != row.classIndex();
  }

  private static boolean isWithin(Instance part, Instance whole) {
    for (int position = 0; position < part.numValues(); position++) {
      if (counts(part, position)
          && Double.compare(stored(part, position), valueOf(whole, part.index(position))) != 0) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof RowKey key && isWithin(row, key.row) && isWithin(key.row, row);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
