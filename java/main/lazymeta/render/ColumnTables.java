package lazymeta.render;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lazymeta.core.Drift;
import lazymeta.data.TrainingSet;
import lazymeta.files.Provenance;
import lazymeta.report.PlainText;
import lazymeta.workbench.SavedModel;
import weka.core.Attribute;
import weka.core.Instances;

/** A report's tables that have a line for each column of the data, under headings. */
final class ColumnTables {
  private static final int MOST_COLUMNS = 300;
  private static final int MOST_LABELS = 5;

  /** A smaller share of gaps is not worth telling. */
  private static final double FEW_GAPS = 0.005;

  private ColumnTables() {}

  /** What each column was taken for, and its values in training. */
  static List<List<String>> types(SavedModel model, Map<String, String> leftOut) {
    TrainingSet training = model.subject().training();
    Instances header = model.header();
    List<List<String>> table =
        new ArrayList<>(List.of(List.of("Column", "Read as", "Use", "Values in training")));
    if (!model.ids().areNumbers() && header.attribute(model.ids().name()) == null) {
      table.add(List.of(model.ids().name(), "", "names the rows", ""));
    }
    int listed = Math.min(MOST_COLUMNS, header.numAttributes());
    for (int index = 0; index < listed; index++) {
      Attribute attribute = header.attribute(index);
      Attribute inner = training.rows().attribute(attribute.name());
      String details = Provenance.details(attribute);
      String use = inner == null && training.groups().exist() ? "group" : "input";
      table.add(
          List.of(
              attribute.name(),
              typeOf(attribute) + (details.isEmpty() ? "" : " (" + details + ")"),
              index == header.classIndex() ? "class" : use,
              inner == null
                  ? ""
                  : values(
                      training.attributeOf(inner.index()),
                      training.rows().attributeToDoubleArray(inner.index()))));
    }
    if (listed < header.numAttributes()) {
      table.add(List.of(header.numAttributes() - listed + " more", "", "input", ""));
    }
    leftOut.entrySet().stream()
        .limit(MOST_COLUMNS)
        .forEach(each -> table.add(List.of(each.getKey(), "", "left out", each.getValue())));
    return table;
  }

  private static String typeOf(Attribute attribute) {
    return attribute.isDate()
        ? "dates"
        : attribute.isNumeric() ? "numbers" : attribute.isNominal() ? "labels" : "text";
  }

  private static String values(Attribute attribute, double[] all) {
    DoubleSummaryStatistics known =
        DoubleStream.of(all).filter(value -> !Double.isNaN(value)).summaryStatistics();
    String values =
        attribute.isNominal()
            ? IntStream.range(0, Math.min(MOST_LABELS, attribute.numValues()))
                .mapToObj(label -> PlainText.shortened(attribute.value(label), 24))
                .collect(
                    Collectors.joining(
                        ", ", "", attribute.numValues() > MOST_LABELS ? ", ..." : ""))
            : attribute.isNumeric() && known.getCount() > 0
                ? PlainText.value(attribute, known.getMin())
                    + " to "
                    + PlainText.value(attribute, known.getMax())
                : "";
    return withGaps(values, 1 - (double) known.getCount() / all.length);
  }

  private static String withGaps(String values, double gaps) {
    return gaps >= FEW_GAPS
        ? values + (values.isEmpty() ? "" : "; ") + PlainText.percent(gaps) + " gaps"
        : values;
  }

  /** The attributes that have drifted most. */
  static List<List<String>> drift(Map<Attribute, Drift> drifts, int most) {
    List<List<String>> table =
        new ArrayList<>(
            List.of(List.of("Attribute", "In training", "In the new rows", "Difference")));
    drifts.entrySet().stream()
        .limit(most)
        .forEach(each ->
            table.add(
                List.of(
                    each.getKey().name(),
                    profile(each.getKey(), each.getValue().before),
                    profile(each.getKey(), each.getValue().after),
                    PlainText.percent(each.getValue().size))));
    return table;
  }

  private static String profile(Attribute attribute, Drift.Profile profile) {
    String values = "";
    if (profile.label != null) {
      int label = (int) profile.label[0];
      values =
          PlainText.percent(profile.label[1])
              + " "
              + (label < attribute.numValues() ? attribute.value(label) : "unknown labels");
    } else if (profile.quantiles.length > 0) {
      DoubleFunction<String> text =
          value ->
              attribute.isString() ? PlainText.count(value) : PlainText.value(attribute, value);
      values =
          String.format(
              "typically %s%s, mostly %s to %s",
              text.apply(profile.quantiles[1]),
              attribute.isString() ? " characters" : "",
              text.apply(profile.quantiles[0]),
              text.apply(profile.quantiles[2]));
    }
    return withGaps(values, profile.gaps);
  }
}
