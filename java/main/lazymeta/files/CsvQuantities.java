package lazymeta.files;

import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import lazymeta.data.WallClock;
import weka.core.Attribute;

/**
 * Reads the numbers and dates of one CSV file. A column's notation is the one that its own cells
 * show, or else that of the user, of training, or of the file's other columns.
 */
final class CsvQuantities {
  private static final String UNIT = "lazymeta.unit";

  private final List<String> names;
  private final List<CsvColumn> columns;
  private final char separator;
  private final Set<Notation> named;
  private final Set<Notation> shownInFile = EnumSet.noneOf(Notation.class);

  /** Those that a column shows although training had the rival: the file has another origin. */
  private final Set<Notation> changed = EnumSet.noneOf(Notation.class);

  private final Notation[] notations;

  /** Each column's unit; null where any will do. */
  private final String[] units;

  CsvQuantities(List<String> names, List<CsvColumn> columns, char separator, Set<Notation> named) {
    this.names = names;
    this.columns = columns;
    this.separator = separator;
    this.named = named;
    notations = new Notation[names.size()];
    units = new String[names.size()];
    for (CsvColumn column : columns) {
      Stream.of(column.numbers, column.dates)
          .filter(column::holdsOnly)
          .map(Evidence::shown)
          .filter(Objects::nonNull)
          .forEach(shownInFile::add);
    }
  }

  /** Settles how a column of a training file is read, and records that in its metadata. */
  void settle(int column, Evidence cells, Properties metadata) throws IOException {
    Notation known = choose(column, cells, null);
    if (known != null) {
      known.writeTo(metadata);
    }
    if (cells.leading == Notation.DECIMAL_POINT) {
      metadata.setProperty(UNIT, cells.unit());
    }
  }

  /** Settles how the columns of a new file are read, each for its attribute in a model. */
  void follow(Map<Integer, Attribute> trained) throws IOException {
    trained.forEach(
        (column, attribute) -> {
          Notation before = Notation.of(attribute);
          if (before != null && evidence(column, attribute).shown() == before.rival()) {
            changed.add(before.rival());
          }
        });
    for (int column : trained.keySet()) {
      Attribute attribute = trained.get(column);
      Evidence cells = evidence(column, attribute);
      choose(column, cells, Notation.of(attribute));
      // A unit may be new if all cells have it. But 50% may have been 50 in training, or 0.5.
      boolean isNew = unitOf(attribute).isEmpty() && !cells.unit().equals("%");
      units[column] = isNew ? cells.unit() : unitOf(attribute);
    }
  }

  /** The currency or unit that an attribute's cells had in training, or nothing. */
  static String unitOf(Attribute attribute) {
    return attribute.getMetadata() == null ? "" : attribute.getMetadata().getProperty(UNIT, "");
  }

  private Evidence evidence(int column, Attribute wanted) {
    return wanted.isDate() ? columns.get(column).dates : columns.get(column).numbers;
  }

  /** Returns null if nothing tells the notation and it does not matter. */
  private Notation choose(int column, Evidence cells, Notation trained) throws IOException {
    Notation known =
        Stream.of(
                cells.shown(),
                one(named, cells),
                one(changed, cells),
                trained,
                one(shownInFile, cells))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    notations[column] = known != null ? known : cells.leading;
    if (known == null && cells.ambiguous().isPresent() && !isPlainlyPointed(cells)) {
      throw new IOException(
          String.format(
              "Column '%s' holds %s, which can be read in two ways. Give -notation %s or -notation"
                  + " %s, or write %s.",
              names.get(column),
              cells.ambiguous().get(),
              cells.leading,
              cells.leading.rival(),
              cells.leading == Notation.DAY_FIRST
                  ? "dates as in 2024-01-31"
                  : "numbers as in 1234.5"));
    }
    return known;
  }

  /** Semicolons go with decimal commas, so 8.500 is in doubt only there. $8,500 is not. */
  private boolean isPlainlyPointed(Evidence cells) {
    return cells.leading == Notation.DECIMAL_POINT
        && separator != ';'
        && (cells.unit().matches("[$£]") || !cells.ambiguous().orElseThrow().contains(","));
  }

  /** The one notation of the pair that is in a set, or null if both or neither is. */
  private static Notation one(Set<Notation> set, Evidence cells) {
    Notation leading = cells.leading;
    if (set.contains(leading) == set.contains(leading.rival())) {
      return null;
    }
    return set.contains(leading) ? leading : leading.rival();
  }

  /** A cell of a settled column, or NaN if it does not fit. */
  double value(String text, int column, Attribute wanted) {
    Quantity cell = wanted.isDate() ? Timestamps.read(text) : Numerals.read(text);
    if (cell == null) {
      return Double.NaN;
    }
    double value = cell.in(notations[column]);
    if (wanted.isDate()) {
      return cell.unit.isEmpty() ? WallClock.write(wanted, value) : value;
    }
    boolean fits =
        units[column] == null || cell.unit.isEmpty() || cell.unit.equalsIgnoreCase(units[column]);
    return fits ? value : Double.NaN;
  }
}
