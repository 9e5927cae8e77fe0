package lazymeta.files;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import lazymeta.report.PlainText;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * A row of a test file, under the training data's header. Columns and labels are matched by name.
 */
public final class NewRow {
  public final Instance query;

  /** The attributes in which it has a label that training never saw, with those labels. */
  public final Map<String, String> unseen = new LinkedHashMap<>();

  private NewRow(Table table, Instances header, int[] columns) throws IOException {
    // A string attribute keeps every value ever added to it, so each row gets its own header.
    Instances own = header.checkForStringAttributes() ? header.stringFreeStructure() : header;
    double[] values = new double[columns.length];
    for (int index = 0; index < values.length; index++) {
      boolean gap = columns[index] < 0 || table.text(columns[index]) == null;
      values[index] =
          gap ? Utils.missingValue() : valueFor(own.attribute(index), table, columns[index]);
    }
    query = new DenseInstance(1, values);
    query.setDataset(own);
  }

  /**
   * Returns a function that converts the table's current row. The table may lack the class and
   * {@code unread}.
   */
  public static Callable<NewRow> reader(Table table, Instances header, int unread) {
    Map<String, Integer> places = new HashMap<>();
    table.names().forEach(name -> places.put(name, places.size()));
    int[] columns = new int[header.numAttributes()];
    for (int index = 0; index < columns.length; index++) {
      String name = header.attribute(index).name();
      boolean needed = index != header.classIndex() && index != unread;
      if (needed && !places.containsKey(name)) {
        throw new IllegalArgumentException(
            "The test data has no attribute '" + name + "', which the training data has.");
      }
      columns[index] = needed ? places.get(name) : -1;
    }
    return () -> new NewRow(table, header, columns);
  }

  private double valueFor(Attribute wanted, Table table, int column) throws IOException {
    String text = table.text(column);
    if (wanted.isString()) {
      return wanted.addStringValue(text);
    }
    if (wanted.isNominal()) {
      double label = labelOrGap(wanted, text);
      if (Double.isNaN(label) && !CsvColumn.isGapAmongNumbers(text)) {
        unseen.put(wanted.name(), text);
      }
      return label;
    }
    double value = table.quantity(column, wanted);
    if (Double.isNaN(value) && !CsvColumn.isGapAmongNumbers(text)) {
      throw new IllegalArgumentException(
          String.format(
              "The test data has '%s' for '%s', which is a %s attribute in the training data."
                  + " Correct it, or leave it empty.",
              PlainText.line(text), wanted.name(), Attribute.typeToString(wanted)));
    }
    return value;
  }

  public static double labelOrGap(Attribute wanted, String text) {
    int label = labelOf(wanted, text);
    return label < 0 ? Utils.missingValue() : label;
  }

  /**
   * Finds a label by its numeric value, since a spreadsheet may write 1.0 as 1, or 07 as 7. Returns
   * -1 unless exactly one label matches.
   */
  private static int labelOf(Attribute wanted, String text) {
    int exact = wanted.indexOfValue(text);
    double number = exact < 0 ? PlainText.plainNumber(text) : Double.NaN;
    if (Double.isNaN(number)) {
      return exact;
    }
    int[] fitting =
        IntStream.range(0, wanted.numValues())
            .filter(label -> PlainText.plainNumber(wanted.value(label)) == number)
            .toArray();
    return fitting.length == 1 ? fitting[0] : -1;
  }
}
