package lazymeta.workbench;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import lazymeta.data.RowKey;
import lazymeta.data.TrainingSet;
import lazymeta.files.RowIds;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Which of the user's rows each training row stems from. A wrapper may drop, reorder, repeat or
 * invent rows, so they are recognised by their values.
 */
final class RowOrigins {
  private RowOrigins() {}

  /**
   * Maps a row's number in the innermost scheme to its number in {@code given}. Both count from 1.
   */
  static int[] trace(Subject subject, Instances given) throws Exception {
    TrainingSet training = subject.training();
    Map<Object, Deque<Integer>> numbers = new HashMap<>();
    for (int row = 0; row < given.size(); row++) {
      Optional<Instance> inner = subject.passed(given.get(row));
      if (inner.isPresent() && given.get(row).weight() > 0) {
        numbers
            .computeIfAbsent(
                RowKey.withClass(training.inputsOf(inner.get())), key -> new ArrayDeque<>())
            .add(row + 1);
      }
    }
    int[] own = training.numbers();
    int[] origins = new int[training.rows().size() + training.dropped().cardinality() + 1];
    for (int row = 0; row < training.rows().size(); row++) {
      Deque<Integer> equal = numbers.get(RowKey.withClass(training.rows().get(row)));
      origins[own[row]] =
          equal == null ? RowIds.NONE : equal.size() > 1 ? equal.poll() : equal.peek();
    }
    return origins;
  }
}
