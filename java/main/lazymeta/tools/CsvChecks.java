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

  /** With {@code guessed}, the user has not said how the file is to be read. */
  static void check(Instances data, String file, boolean guessed) throws IOException {
    if (guessed) {
      List<Attribute> attributes = Collections.list(data.enumerateAttributes());
      checkNames(attributes, file);
      for (Attribute attribute : attributes) {
        checkNumbers(attribute, file);
      }
    }
  }

  /** Without a row of names, the first row would vanish and all row numbers be off by one. */
  private static void checkNames(List<Attribute> attributes, String file) throws IOException {
    if (attributes.stream().anyMatch(Attribute::isNumeric)
        && attributes.stream().filter(Attribute::isNumeric).allMatch(one -> isNumber(one.name()))) {
      throw new IOException(
          "The first row of "
              + file
              + " looks like data. If it is, give -loader \"CSVLoader -H\"; if it holds names,"
              + " give -loader CSVLoader.");
    }
  }

  /** One "NA" among numbers makes each of them a label, and all distances wrong. */
  private static void checkNumbers(Attribute attribute, String file) throws IOException {
    int numbers = 0;
    String other = null;
    for (int index = 0; index < attribute.numValues(); index++) {
      if (isNumber(attribute.value(index))) {
        numbers++;
      } else if (other == null) {
        other = attribute.value(index);
      }
    }
    if (other != null && 2 * numbers > attribute.numValues()) {
      throw new IOException(
          String.format(
              "Column '%s' of %s holds numbers, but also '%s'. If that marks a missing value, give"
                  + " -loader \"CSVLoader -M '%3$s'\"; if all are labels, give -loader \"CSVLoader"
                  + " -N %s\".",
              attribute.name(), file, other, attribute.index() + 1));
    }
  }

  static boolean isNumber(String text) {
    return NUMBER.matcher(text.strip()).matches();
  }
}
