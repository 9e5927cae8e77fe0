package lazymeta.core;

import weka.core.Attribute;
import weka.core.Instances;

/** In which way a column is like an ID, which tells rows apart and says nothing about them. */
public enum Identity {
  ORDINARY,

  /** Consecutive numbers, which may also be years or doses. */
  CONSECUTIVE,

  /** Every row has its own label. */
  OWN_LABELS,

  /** It has the name and the values of an ID, or counts along a file that is sorted by class. */
  KEY,

  /** It counts as a key does, but is not known to tell all rows apart. */
  COUNTER;

  /** Judges an attribute of some rows that have a class. */
  public static Identity of(Attribute attribute, Instances data) {
    if (!attribute.isNominal() && attribute.type() != Attribute.NUMERIC) {
      return ORDINARY;
    }
    NativeLibrary.load();
    int ordinal =
        Native.identity(
            attribute.name(),
            data.attributeToDoubleArray(attribute.index()),
            attribute.isNominal(),
            data.attributeToDoubleArray(data.classIndex()),
            data.classAttribute().isNominal() ? data.numClasses() : 0);
    return values()[ordinal];
  }

  /** Whether it numbers the rows, and so may give the class away. */
  public boolean countsRows() {
    return this == KEY || this == COUNTER;
  }

  /** Whether each of many rows has its own value. */
  public boolean tellsRowsApart() {
    return this != ORDINARY && this != COUNTER;
  }

  /** Whether nothing but an ID looks like this. */
  public boolean isCertain() {
    return this == OWN_LABELS || countsRows();
  }
}
