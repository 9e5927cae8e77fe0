package lazymeta.files;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.core.Identity;
import lazymeta.report.PlainText;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;

/** Tells in a few lines how a training file was read, and what in it may be a mistake. */
final class Summary {
  private static final int MOST_NAMES = 20;

  /** What a decoder puts for bytes that it cannot read. */
  private static final char REPLACEMENT = 0xFFFD;

  private final Instances data;
  private final List<Attribute> inputs;
  private final List<String> lines = new ArrayList<>();

  Summary(TrainingFile file, String group) {
    data = file.all;
    inputs = Collections.list(data.enumerateAttributes()).stream().filter(file::isInput).toList();
    Attribute target = data.classAttribute();
    lines.add(
        String.format(
            "%s: %d rows. The class is %s; -c chooses another.",
            file.name, data.size(), describe(target)));
    list("Numbers", attribute -> attribute.type() == Attribute.NUMERIC);
    list("Dates", Attribute::isDate);
    list("Labels", Attribute::isNominal);
    list("Text", Attribute::isString);
    list("ID", Stream.of(file.id()).filter(name -> !name.isEmpty()));
    list("Group", Stream.of(group).filter(name -> !name.isEmpty()));
    list(
        "Left out",
        file.leftOut.entrySet().stream().map(each -> each.getKey() + " (" + each.getValue() + ")"));
    file.notes.forEach(note -> lines.add("  " + note));
    IntStream.range(0, data.size())
        .filter(row -> data.get(row).classIsMissing())
        .limit(1)
        .forEach(row ->
            warn(
                "Rows without '%s', such as row %d, are not learned from.",
                target.name(), row + 1));
    inputs.forEach(this::warnOfAnId);
    Stream.concat(inputs.stream(), Stream.of(target))
        .filter(Attribute::isNominal)
        .forEach(this::warnOfLabels);
  }

  private void list(String heading, Predicate<Attribute> kind) {
    list(heading, inputs.stream().filter(kind).map(Summary::describe));
  }

  private void list(String heading, Stream<String> items) {
    List<String> all = items.toList();
    int shown = Math.min(all.size(), MOST_NAMES);
    if (shown > 0) {
      lines.add(
          "  "
              + heading
              + ": "
              + String.join(", ", all.subList(0, shown))
              + (shown < all.size() ? " and " + (all.size() - shown) + " more" : ""));
    }
  }

  private static String describe(Attribute attribute) {
    String details = Provenance.details(attribute);
    return attribute.name() + (details.isEmpty() ? "" : " (" + details + ")");
  }

  private void warnOfAnId(Attribute attribute) {
    if (data.firstInstance() instanceof DenseInstance
        && Identity.of(attribute, data).tellsRowsApart()) {
      warn(
          "'%s' looks like an ID, and is learned from. Name it with -id or -ignore.",
          attribute.name());
    }
  }

  private void warnOfLabels(Attribute attribute) {
    IntStream.range(0, attribute.numValues())
        .mapToObj(attribute::value)
        .filter(label -> label.indexOf(REPLACEMENT) >= 0)
        .limit(1)
        .forEach(label -> warn("The label '%s' is garbled. Save the file as UTF-8.", label));
    Spellings.ofLabels(attribute)
        .twins()
        .ifPresent(twins ->
            warn(
                "'%s' and '%s' count as different labels of '%s'.",
                twins.get(0), twins.get(1), attribute.name()));
  }

  private void warn(String format, Object... values) {
    lines.add("  Warning: " + String.format(format, values));
  }

  @Override
  public String toString() {
    return lines.stream().map(PlainText::line).collect(Collectors.joining("\n"));
  }
}
