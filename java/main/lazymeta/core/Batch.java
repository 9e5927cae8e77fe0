package lazymeta.core;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import weka.core.Instance;

/** Rows as the core reads them. */
final class Batch {
  /** Every value of dense rows, or the stored values of sparse ones. */
  final double[] values;

  /** For sparse rows: where each row ends in {@link #values}, then each value's attribute. */
  final int[] layout;

  /** The rows' texts as UTF-8. The value of a string attribute is its text's number, from 1. */
  byte[] textBytes;

  int[] textLengths;

  Batch(List<Instance> rows, int width, boolean sparse) {
    values = new double[Math.toIntExact(storedValues(rows, width, sparse))];
    layout = sparse ? new int[rows.size() + values.length] : null;
    int start = 0;
    for (int number = 0; number < rows.size(); number++) {
      Instance row = rows.get(number);
      int stored = row.numValues();
      if (sparse) {
        for (int position = 0; position < stored; position++) {
          values[start + position] = row.valueSparse(position);
          layout[rows.size() + start + position] = row.index(position);
        }
        start += stored;
        layout[number] = start;
      } else {
        for (int position = 0; position < stored; position++) {
          values[start + row.index(position)] = row.valueSparse(position);
        }
        start += width;
      }
    }
  }

  /** Rows with string attributes at these places. */
  static Batch withTexts(List<Instance> rows, int width, boolean sparse, int[] attributes) {
    Instance[] numbered = new Instance[rows.size()];
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int[] lengths = new int[rows.size() * attributes.length];
    for (int row = 0; row < numbered.length; row++) {
      numbered[row] = (Instance) rows.get(row).copy();
      for (int index = 0; index < attributes.length; index++) {
        if (!numbered[row].isMissing(attributes[index])) {
          int place = row * attributes.length + index;
          byte[] text =
              numbered[row].stringValue(attributes[index]).getBytes(StandardCharsets.UTF_8);
          bytes.writeBytes(text);
          lengths[place] = text.length;
          numbered[row].setValue(attributes[index], place + 1);
        }
      }
    }
    Batch batch = new Batch(List.of(numbered), width, sparse);
    batch.textBytes = bytes.toByteArray();
    batch.textLengths = lengths;
    return batch;
  }

  /** Concatenates some distributions. Returns null for null. */
  static double[] joined(double[][] distributions) {
    return distributions == null
        ? null
        : Stream.of(distributions).flatMapToDouble(Arrays::stream).toArray();
  }

  static long storedValues(List<Instance> rows, int width, boolean sparse) {
    return sparse ? rows.stream().mapToLong(Instance::numValues).sum() : (long) rows.size() * width;
  }
}
