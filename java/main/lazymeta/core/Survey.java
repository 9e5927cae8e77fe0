package lazymeta.core;

import java.io.IOException;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.Set;
import java.util.function.LongConsumer;
import lazymeta.kernel.Notation;

/** The core sees all rows of a CSV file, and then reads their numbers and dates. */
public final class Survey {
  /** What a column may hold. */
  public enum Type {
    NUMBERS,
    DATES,
    LABELS,
    TEXT;

    /** The type that a column was meant to have, even if it has a flaw. */
    public static Type of(Columns.Findings findings, int column) {
      return values()[findings.types[column]];
    }
  }

  private final long handle;
  private final NativeMemory memory;

  /** {@code named} are the notations that the user has named. */
  public Survey(int width, char separator, Set<Notation> named) {
    NativeLibrary.load();
    handle = Native.survey(width, separator, named.stream().mapToInt(Enum::ordinal).toArray());
    memory = new NativeMemory(this, handle);
  }

  /** Each sample has a file's first records, as one separator splits them. */
  public static Columns.Layout layout(String[][][] samples) {
    NativeLibrary.load();
    Columns.Layout out = new Columns.Layout();
    Native.layout(samples, out);
    return out;
  }

  /** Whether a cell is a gap among numbers and dates, such as "n/a". */
  public static boolean isGap(String cell) {
    NativeLibrary.load();
    return Native.isGap(cell);
  }

  /** Whether a cell is a number without a unit, or a date without an offset. */
  public static boolean isBare(String cell, Type type) {
    NativeLibrary.load();
    return Native.isBare(cell, type == Type.DATES);
  }

  /** Takes in a row, whose gaps are empty. */
  public void see(String[] row, long line) {
    run(own -> Native.see(own, String.join("", row), lengths(row), line));
  }

  /** What the rows so far say of each column. */
  public Columns.Findings findings() {
    Columns.Findings out = new Columns.Findings();
    run(own -> Native.findings(own, out));
    return out;
  }

  /** Notes a column's notation in training, or null. All are compared before any is settled. */
  public void compare(int column, Notation trained) {
    run(own -> Native.compare(own, column, ordinal(trained)));
  }

  /**
   * Settles how a column is read, and returns its notation, or null if that does not matter. The
   * last two arguments are what it had in training, or null.
   */
  public Notation settle(int column, String name, Type type, Notation trained, String unit)
      throws IOException {
    boolean dates = type == Type.DATES;
    Columns.Settled out = new Columns.Settled();
    run(own -> Native.settle(own, column, dates, ordinal(trained), unit, out));
    if (out.ambiguous.length > 0) {
      throw new IOException(
          String.format(
              "Column '%s' holds %s, which can be read in two ways. Give -notation %s or -notation"
                  + " %s, or write %s.",
              name,
              out.ambiguous[0],
              EnumNames.of(dates ? Notation.DAY_FIRST : Notation.DECIMAL_POINT),
              EnumNames.of(dates ? Notation.MONTH_FIRST : Notation.DECIMAL_COMMA),
              dates ? "dates as in 2024-01-31" : "numbers as in 1234.5"));
    }
    return out.known.length == 0 ? null : Notation.values()[out.known[0]];
  }

  /** A row's values. They are NaN where a cell does not fit, or its column is not settled. */
  public double[] quantities(String[] row) {
    try {
      return Native.quantities(handle, String.join("", row), lengths(row));
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** Frees the native memory now. Otherwise that happens once this object is unreachable. */
  public void free() {
    memory.free();
  }

  private static int ordinal(Notation notation) {
    return notation == null ? -1 : notation.ordinal();
  }

  private static int[] lengths(String[] row) {
    int[] lengths = new int[row.length];
    Arrays.setAll(lengths, column -> row[column].length());
    return lengths;
  }

  private void run(LongConsumer nativeCall) {
    nativeCall.accept(handle);
    Reference.reachabilityFence(this);
  }
}
