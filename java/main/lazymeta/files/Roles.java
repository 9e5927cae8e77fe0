package lazymeta.files;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import lazymeta.core.Survey;
import lazymeta.core.Survey.Type;
import lazymeta.files.ColumnChoices.Use;
import weka.core.Instances;

/** Which columns of one file the options mean. */
final class Roles {
  private final List<String> names;
  final Map<Integer, Use> uses;
  final int id;
  final int group;
  final int target;

  Roles(List<String> names, ColumnChoices choices, String groupChoice, IntPredicate isEmpty)
      throws IOException {
    this.names = names;
    uses = choices.among(names);
    id = choices.id.isEmpty() ? Spellings.NONE : new Spellings(names).indexOf(choices.id);
    group =
        groupChoice.isEmpty() ? Spellings.NONE : ColumnChoices.find("group", groupChoice, names);
    IntPredicate isTaken =
        column ->
            column == id
                || column == group
                || uses.get(column) == Use.IGNORE
                || uses.get(column) == Use.TEXT;
    target =
        choices.target.isEmpty()
            ? IntStream.range(0, names.size()).filter(isTaken.or(isEmpty).negate()).max().orElse(0)
            : chosenClass(choices.target);
    if (isTaken.or(isEmpty).test(target)) {
      throw new IOException(
          String.format(
              "The class, '%s', %s. Choose another with -c.",
              names.get(target),
              isEmpty.test(target) ? "is empty" : "has another use in the options"));
    }
  }

  /** As in WEKA, a number is a position. */
  private int chosenClass(String classChoice) {
    if (classChoice.equals("first") || classChoice.equals("last")) {
      return classChoice.equals("first") ? 0 : names.size() - 1;
    }
    int position = ColumnChoices.position(classChoice, names.size());
    return position != Spellings.NONE ? position : ColumnChoices.find("c", classChoice, names);
  }

  /** Refuses a table whose columns of numbers all have numbers for names. */
  void checkNamesOf(CsvTable table) throws IOException {
    int[] numeric =
        IntStream.range(0, names.size())
            .filter(column -> Type.of(table.findings, column) == Type.NUMBERS)
            .filter(column -> table.findings.flaws[column] == null)
            .toArray();
    if (numeric.length > 0
        && IntStream.of(numeric)
            .allMatch(column ->
                Survey.isBare(names.get(column), Type.NUMBERS) && !uses.containsKey(column))) {
      throw new IOException(
          "Its first row looks like data. Put a row of names above it. If these are its names,"
              + " say so with -numeric "
              + ColumnChoices.argument(numeric[0], names)
              + ".");
    }
  }

  TrainingFile assignIn(String name, Instances data, List<String> notes) {
    data.setClassIndex(target);
    TrainingFile file = new TrainingFile(name, data, nameOf(id), nameOf(group), notes);
    file.leaveOut(attribute -> uses.get(attribute.index()) == Use.IGNORE, ignored -> "-ignore");
    return file;
  }

  private String nameOf(int column) {
    return column == Spellings.NONE ? "" : names.get(column);
  }
}
