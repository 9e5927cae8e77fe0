package lazymeta.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import lazymeta.data.WallClock;
import lazymeta.files.ColumnChoices.Use;
import lazymeta.files.CsvColumn.Type;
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
  private static final String COLUMN = "lazymeta.column";
  private static final String LENIENT = "lazymeta.lenient";

  private final CsvTable table;
  private final Map<Integer, Use> uses;
  private final int target;
  private final ArrayList<Attribute> attributes = new ArrayList<>();

  /** For each column of labels, their indices in the order in which they appear. */
  private final List<Map<String, Integer>> labels = new ArrayList<>();

  /** {@code target} is the place of the class. */
  CsvRows(CsvTable table, Map<Integer, Use> uses, int target) {
    this.table = table;
    this.uses = uses;
    this.target = target;
  }

  /** Whether {@code -numeric} made gaps of the attribute's other cells. */
  static boolean isLenient(Attribute attribute) {
    return attribute.getMetadata() != null && attribute.getMetadata().containsKey(LENIENT);
  }

  static boolean hasRead(Attribute attribute) {
    return attribute.getMetadata() != null && attribute.getMetadata().containsKey(COLUMN);
  }

  /** The place that an attribute had in its file. */
  static int columnOf(Attribute attribute) {
    return hasRead(attribute)
        ? Integer.parseInt(attribute.getMetadata().getProperty(COLUMN))
        : attribute.index();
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
    Type type = table.column(column).type(column, table.names());
    return type == Type.TEXT && column == target ? Type.LABELS : type;
  }

  private Attribute attributeOf(int column, Type type) throws IOException {
    String name = table.names().get(column);
    CsvColumn cells = table.column(column);
    Properties notes = new Properties();
    notes.setProperty(COLUMN, Integer.toString(column));
    if (uses.get(column) == Use.NUMERIC) {
      notes.setProperty(LENIENT, "");
    }
    if (type == Type.NUMBERS || type == Type.DATES) {
      table.quantities().settle(column, type == Type.DATES ? cells.dates : cells.numbers, notes);
    }
    ProtectedProperties metadata = new ProtectedProperties(notes);
    switch (type) {
      case NUMBERS:
        return new Attribute(name, metadata);
      case DATES:
        return new Attribute(
            name, cells.holdsTimes() ? "yyyy-MM-dd HH:mm:ss" : "yyyy-MM-dd", metadata);
      case TEXT:
        return new Attribute(name, true, metadata);
      default:
        return new Attribute(name, List.of(), metadata);
    }
  }

  private double value(int column) {
    String text = table.text(column);
    Attribute attribute = attributes.get(column);
    if (text == null) {
      return Double.NaN;
    }
    if (attribute.isNominal()) {
      if (!uses.containsKey(column) && table.column(column).isMissingLabel(text)) {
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
        && table.column(target).numbers.unit().isEmpty()) {
      labels.get(target).put(PlainText.exact(found[0]), 0);
      labels.get(target).put(PlainText.exact(found[1]), 1);
      for (double[] values : rows) {
        values[target] =
            Double.isNaN(values[target]) ? Double.NaN : values[target] == found[0] ? 0 : 1;
      }
    }
  }
}
