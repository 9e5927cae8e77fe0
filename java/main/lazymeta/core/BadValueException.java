package lazymeta.core;

import java.util.function.IntFunction;
import weka.core.Instances;

/** The core's refusal of one value. It knows positions only; Java adds the names. */
final class BadValueException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final int row;
  private final int attribute;

  /** Called over JNI. */
  BadValueException(int row, int attribute, String problem) {
    super(problem);
    this.row = row;
    this.attribute = attribute;
  }

  IllegalArgumentException named(Instances header, IntFunction<String> rowName) {
    return new IllegalArgumentException(
        String.format(
            "%s, attribute '%s': %s.",
            rowName.apply(row), header.attribute(attribute).name(), getMessage()));
  }
}
