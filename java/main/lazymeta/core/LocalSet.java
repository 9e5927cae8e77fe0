package lazymeta.core;

import java.util.Arrays;

/**
 * The training set of one local model, as a view into the core's reply. The layout is: the number
 * of selected rows, the number of entries, the rows, their copies, and the order of the entries.
 */
public final class LocalSet {
  private final int[] reply;
  private final int start;
  private final int selected;
  private final int entries;
  private final boolean weights;

  LocalSet(int[] reply, int offset, boolean weights) {
    this.reply = reply;
    this.weights = weights;
    selected = reply[offset];
    entries = reply[offset + 1];
    start = offset + 2;
  }

  int end() {
    return start + 2 * selected + entries;
  }

  /** The number of selected rows. With none, the eager model answers. */
  public int selected() {
    return selected;
  }

  /** A selected row's place in the training set. These ascend. */
  public int row(int selection) {
    return reply[start + selection];
  }

  /** How often a selected row counts. */
  public int copies(int selection) {
    return reply[start + selected + selection];
  }

  /** How often a row counts, by its place in the training set; 0 if it is not selected. */
  public int copiesOfRow(int row) {
    int found = Arrays.binarySearch(reply, start, start + selected, row);
    return found < 0 ? 0 : copies(found - start);
  }

  /** The copies of all selected rows together. */
  public int size() {
    int size = 0;
    for (int selection = 0; selection < selected; selection++) {
      size += copies(selection);
    }
    return size;
  }

  /** The number of rows that the learner gets: one for each copy, or one for each selected row. */
  public int entries() {
    return entries;
  }

  /** An entry's place in the training set. Entries come in the seeded order. */
  public int entryRow(int entry) {
    return row(selectionOf(entry));
  }

  /** The factor on an entry's weight. */
  public int entryWeight(int entry) {
    return weights ? copies(selectionOf(entry)) : 1;
  }

  private int selectionOf(int entry) {
    return reply[start + 2 * selected + entry];
  }

  /** A copy that does not keep the rest of the reply alive. */
  public LocalSet detached() {
    return new LocalSet(Arrays.copyOfRange(reply, start - 2, end()), 0, weights);
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof LocalSet other
        && weights == other.weights
        && Arrays.equals(reply, start - 2, end(), other.reply, other.start - 2, other.end());
  }

  @Override
  public int hashCode() {
    int hash = entries;
    for (int index = start; index < start + 2 * selected; index++) {
      hash = 1_000_003 * hash + reply[index];
    }
    return hash;
  }
}
