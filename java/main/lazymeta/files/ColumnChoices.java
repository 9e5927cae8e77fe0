package lazymeta.files;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import lazymeta.core.EnumNames;
import lazymeta.kernel.Notation;
import lazymeta.options.Options;
import weka.core.Option;
import weka.core.Utils;

/** The options that say what the columns of a file are. */
final class ColumnChoices {
  /** What the user says that a column is. Each is an option. */
  enum Use {
    NOMINAL,
    NUMERIC,
    TEXT,
    IGNORE
  }

  static final List<Option> OPTIONS =
      List.of(
          Options.describe(
              "c", "class", "The class: a number from 1, a name, first or last. (default last)"),
          Options.describe(
              "id", "name", "The column that names the rows. It is never learned from."),
          Options.describe(
              "nominal", "columns", "Reads CSV columns as labels: names or numbers, with commas."),
          Options.describe(
              "numeric", "columns", "Reads CSV columns as numbers. Any other cell is a gap."),
          Options.describe("text", "columns", "Reads CSV columns as free text."),
          Options.describe("ignore", "columns", "Learns nothing from these columns."),
          Options.describe(
              "notation",
              EnumNames.choices(Notation.class),
              "How to read numbers or dates whose cells leave that open."));

  /** What {@code -c} and {@code -id} give, or nothing. */
  final String target;

  final String id;
  final Set<Notation> notations = EnumSet.noneOf(Notation.class);
  private final Map<Use, List<String>> lists = new LinkedHashMap<>();

  /** Takes its options out of the array. Those for a use may be given several times. */
  ColumnChoices(String[] options) throws Exception {
    target = Utils.getOption("c", options);
    id = Utils.getOption("id", options);
    for (Use use : Use.values()) {
      String option = EnumNames.of(use);
      while (Utils.getOptionPos(option, options) >= 0) {
        lists.computeIfAbsent(use, none -> new ArrayList<>()).add(Utils.getOption(option, options));
      }
    }
    while (Utils.getOptionPos("notation", options) >= 0) {
      notations.add(Options.choice("notation", options, Notation.DECIMAL_POINT));
    }
  }

  /** Whether any column is given a use. */
  boolean exist() {
    return !lists.isEmpty();
  }

  /** The use of each column that is named, by its place. */
  Map<Integer, Use> among(List<String> names) {
    Map<Integer, Use> uses = new HashMap<>();
    lists.forEach((use, values) -> {
      for (String value : values) {
        for (int column : findAll(EnumNames.of(use), value, names)) {
          if (uses.computeIfAbsent(column, none -> use) != use) {
            throw new IllegalArgumentException(
                "Two options say how to read '" + names.get(column) + "'. Drop one.");
          }
        }
      }
    });
    return uses;
  }

  /** The places of the columns in a list with commas. */
  static int[] findAll(String option, String list, List<String> names) {
    // A name may hold a comma itself.
    boolean isOne = new Spellings(names).indexOf(list) != Spellings.NONE;
    return Stream.of(isOne ? new String[] {list} : list.split(",", -1))
        .mapToInt(item -> find(option, item, names))
        .toArray();
  }

  /** The place of a column that an option gives by its name, or else by its number from 1. */
  static int find(String option, String value, List<String> names) {
    int named = new Spellings(names).indexOf(value);
    int column = named != Spellings.NONE ? named : position(value, names.size());
    if (column == Spellings.NONE) {
      throw Options.refusal(
          option, "a number from 1 to " + names.size() + " or a column's name", value);
    }
    return column;
  }

  /** The place of a column that is given by its number, or {@link Spellings#NONE}. */
  static int position(String value, int count) {
    int number = value.strip().matches("\\d{1,9}") ? Integer.parseInt(value.strip()) : 0;
    return number >= 1 && number <= count ? number - 1 : Spellings.NONE;
  }

  /** A column as advice gives it to an option: by its number, if a shell might garble its name. */
  static String argument(int column, List<String> names) {
    String name = names.get(column);
    String number = Integer.toString(column + 1);
    if (name.matches("\\w[\\w.]*")) {
      return name;
    }
    return names.contains(number) ? '"' + name + '"' : number;
  }
}
