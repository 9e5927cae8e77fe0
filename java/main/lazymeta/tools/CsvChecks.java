package lazymeta.tools;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import weka.core.Attribute;
import weka.core.Instances;

/** Catches the CSV files that WEKA's loader reads without complaint, but as something else. */
final class CsvChecks {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  private CsvChecks() {}

  /** Without a row of names, the first row would vanish and all row numbers be off by one. */
  static void checkNames(Instances data, String file) throws IOException {
    List<Attribute> numeric = Collections.list(data.enumerateAttributes());
    numeric.removeIf(attribute -> !attribute.isNumeric());
    if (!numeric.isEmpty() && numeric.stream().map(Attribute::name).allMatch(CsvChecks::isNumber)) {
      throw new IOException(
          String.format(
              "The first row of %s looks like data. If it is, give -loader \"CSVLoader -H\"; if it"
                  + " holds names, give -loader CSVLoader.",
              file));
    }
  }

  /** One "NA" or "1,5" makes each number in its column a label, and all distances wrong. */
  static void checkNumbers(Attribute attribute, String file) throws IOException {
    int numbers = 0;
    String odd = null;
    for (int index = 0; index < attribute.numValues(); index++) {
      String label = attribute.value(index);
      numbers += isNumber(label.replace(',', '.')) ? 1 : 0;
      odd = odd == null && !isNumber(label) ? label : odd;
    }
    if (odd != null && 2 * numbers > attribute.numValues()) {
      String fix =
          odd.contains(",")
              ? "Write numbers as in 1234.5"
              : "Correct it, or name it as the missing value with -loader \"CSVLoader -M ...\"";
      throw new IOException(
          String.format(
              "Column '%s' of %s looks numeric, but holds '%s'. %s. If it is a column of labels,"
                  + " give -loader \"CSVLoader -N %s\".",
              attribute.name(), file, odd, fix, attribute.index() + 1));
    }
  }

  static boolean isNumber(String text) {
    return NUMBER.matcher(text.strip()).matches();
  }
}
