package lazymeta.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lazymeta.core.Columns;
import lazymeta.core.Survey.Type;
import lazymeta.data.WallClock;
import lazymeta.files.ColumnChoices.Use;
import lazymeta.report.PlainText;
import lazymeta.work.Workers;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;
import weka.core.ProtectedProperties;

/**
 * Reads a whole CSV file, with one attribute for each column. Its metadata tell how it was read.
 */
final class CsvRows {
  private final CsvTable table;
  private final Columns.Findings findings;
  private final Map<Integer, Use> uses;
  private final int target;
  private final ArrayList<Attribute> attributes = new ArrayList<>();

  /** For each column of labels, their indices in the order in which they appear. */
  private final List<Map<String, Integer>> labels = new ArrayList<>();

  /** {@code target} is the place of the class. */
  CsvRows(CsvTable table, Map<Integer, Use> uses, int target) {
    this.table = table;
    findings = table.findings;
    this.uses = uses;
    this.target = target;
  }

  Instances read(String relation) throws IOException, InterruptedException {
    for (int column = 0; column < table.names().size(); column++) {
      attributes.add(attributeOf(column, typeOf(column)));
      labels.add(new LinkedHashMap<>());
    }
    WallClock.use(new Instances(relation, attributes, 0));
    List<double[]> rows = new ArrayList<>();
    while (table.next()) {
      Workers.checkStop();
      double[] values = new double[attributes.size()];
      Arrays.setAll(values, this::value);
      rows.add(values);
    }
    if (attributes.get(target).type() == Attribute.NUMERIC && !uses.containsKey(target)) {
      labelTwoWholeValues(rows);
    }
    for (int column = 0; column < attributes.size(); column++) {
      Attribute draft = attributes.get(column);
      if (!labels.get(column).isEmpty()) {
        List<String> found = new ArrayList<>(labels.get(column).keySet());
        attributes.set(column, new Attribute(draft.name(), found, draft.getMetadata()));
      }
    }
    Instances data = new Instances(relation, attributes, rows.size());
    rows.forEach(values -> data.add(new DenseInstance(1, values)));
    return data;
  }

  private Type typeOf(int column) throws IOException {
    Use use = uses.get(column);
    if (use != null) {
      return use == Use.NUMERIC ? Type.NUMBERS : use == Use.TEXT ? Type.TEXT : Type.LABELS;
    }
    Type type = Type.of(findings, column);
    // As labels, all values of a column with a slip would be equally far apart.
    if (findings.flaws[column] != null) {
      boolean numeric = type == Type.NUMBERS;
      String argument = ColumnChoices.argument(column, table.names());
      throw new IOException(
          String.format(
              "Column '%s' looks like %s, but holds %s. Correct that or leave it empty,%s or give"
                  + " -nominal %s to read the column as labels.",
              table.names().get(column),
              numeric ? "numbers" : "dates",
              findings.flaws[column],
              numeric ? " give -numeric " + argument + " to take what numbers there are," : "",
              argument));
    }
    return type == Type.TEXT && column == target ? Type.LABELS : type;
  }

  private Attribute attributeOf(int column, Type type) throws IOException {
    String name = table.names().get(column);
    ProtectedProperties metadata =
        Provenance.of(
            column,
            uses.get(column) == Use.NUMERIC,
            type == Type.NUMBERS || type == Type.DATES ? table.settle(column, type) : null,
            type == Type.NUMBERS ? findings.units[column] : null);
    return switch (type) {
      case NUMBERS -> new Attribute(name, metadata);
      case DATES ->
          new Attribute(
              name, findings.hasTimes[column] ? "yyyy-MM-dd HH:mm:ss" : "yyyy-MM-dd", metadata);
      case TEXT -> new Attribute(name, true, metadata);
      case LABELS -> new Attribute(name, List.of(), metadata);
    };
  }

  private double value(int column) {
    String text = table.text(column);
    Attribute attribute = attributes.get(column);
    if (text == null) {
      return Double.NaN;
    }
    if (attribute.isNominal()) {
      if (!uses.containsKey(column)
          && Arrays.asList(findings.missingLabels[column]).contains(text)) {
        return Double.NaN;
      }
      Map<String, Integer> known = labels.get(column);
      return known.computeIfAbsent(Spellings.composed(text), label -> known.size());
    }
    return attribute.isString()
        ? attribute.addStringValue(text)
        : table.quantity(column, attribute);
  }

  /** A class of just 0 and 1, or the like, is two labels. */
  private void labelTwoWholeValues(List<double[]> rows) {
    double[] found =
        rows.stream()
            .mapToDouble(values -> values[target] + 0.0)
            .filter(value -> !Double.isNaN(value))
            .distinct()
            .limit(3)
            .sorted()
            .toArray();
    if (found.length == 2
        && Arrays.stream(found).allMatch(value -> value == Math.rint(value))
        && findings.units[target].isEmpty()) {
      labels.get(target).put(PlainText.exact(found[0]), 0);
      labels.get(target).put(PlainText.exact(found[1]), 1);
      for (double[] values : rows) {
        values[target] =
            Double.isNaN(values[target]) ? Double.NaN : values[target] == found[0] ? 0 : 1;
      }
    }
  }
}
