package lazymeta.files;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.core.Identity;
import lazymeta.data.WallClock;
import lazymeta.files.ColumnChoices.Use;
import lazymeta.options.Options;
import lazymeta.report.PlainText;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.Option;
import weka.core.converters.AbstractFileLoader;
import weka.core.converters.ArffLoader;
import weka.core.converters.ConverterUtils;
import weka.core.converters.ConverterUtils.DataSource;

/** Reads CSV files itself, and other data with WEKA's loaders, as the options ask. */
public final class DataFiles {
  public static final List<Option> OPTIONS =
      Stream.concat(
              ColumnChoices.OPTIONS.stream(),
              Stream.of(
                  Options.describe(
                      "loader",
                      "loader",
                      "One of WEKA's loaders, with its options, for files other than ARFF."
                          + " (default: by the file's extension)")))
          .collect(Collectors.toUnmodifiableList());

  private final String loaderChoice;
  private final ColumnChoices choices;

  /** Takes its options out of the array. */
  public DataFiles(String... options) throws Exception {
    loaderChoice = Options.text("loader", options, "");
    choices = new ColumnChoices(options);
  }

  /** The name that {@code -id} gives, or nothing. */
  public String id() {
    return choices.id;
  }

  /** Refuses options that contradict how a saved model's columns were read. */
  public void checkAgainstSaved(Instances header) {
    if (choices.exist()) {
      throw new IllegalArgumentException(
          "A saved model reads columns as it did in training: drop -nominal, -numeric, -text and"
              + " -ignore.");
    }
    Attribute target = header.classAttribute();
    List<String> ways =
        new ArrayList<>(List.of("", target.name(), "" + (Provenance.column(target) + 1)));
    ways.add(
        target.index() == 0 ? "first" : target.index() == header.numAttributes() - 1 ? "last" : "");
    if (ways.stream().noneMatch(choices.target::equalsIgnoreCase)) {
      throw new IllegalArgumentException(
          "The saved model's class is '" + target.name() + "': drop -c.");
    }
  }

  /**
   * Reads a file to learn from, which has at least one row. {@code group} is a column's name or
   * number, or empty. The file may lack the ID.
   */
  public TrainingFile training(String name, String group, boolean takesText) throws Exception {
    TrainingFile file =
        reading(name, path -> isCsv(name) ? readCsv(name, path, group) : load(name, path, group));
    file.leaveOut(
        attribute -> attribute.isString() && !takesText,
        text -> "text, which this scheme cannot learn from");
    if (IntStream.range(0, file.all.numAttributes())
            .mapToObj(file.all::attribute)
            .filter(file::isInput)
            .count()
        == 1) {
      throw new IOException(
          String.format(
              "%s has no attribute to learn from but the class, '%s'. %s",
              name,
              file.all.classAttribute().name(),
              file.leftOut.isEmpty() ? "Check its separator." : "Left out: " + file.leftOut));
    }
    return file;
  }

  private TrainingFile readCsv(String name, File path, String group) throws Exception {
    try (CsvTable table = new CsvTable(path, choices.notations)) {
      List<String> names = table.names();
      requireRows(table.size());
      Roles roles = new Roles(names, choices, group, table::isEmpty);
      roles.checkNamesOf(table);
      Map<Integer, Use> uses = new HashMap<>(roles.uses);
      IntStream.of(roles.id, roles.group)
          .filter(column -> column != Spellings.NONE)
          .forEach(column -> uses.put(column, Use.NOMINAL));
      Instances data =
          new CsvRows(table, uses, roles.target).read(path.getName().replaceFirst("\\..*", ""));
      List<String> notes = new ArrayList<>(table.notes());
      roles.uses.forEach((column, use) -> {
        if (use == Use.NUMERIC && table.findings.nonNumbers[column] > 0) {
          notes.add(
              String.format(
                  "Cells of '%s' that are no numbers, and count as gaps: %d.",
                  names.get(column), table.findings.nonNumbers[column]));
        }
      });
      TrainingFile file = roles.assignIn(name, data, notes);
      file.leaveOut(attribute -> table.isEmpty(attribute.index()), empty -> "empty");
      file.leaveOut(
          attribute ->
              !uses.containsKey(attribute.index()) && Identity.of(attribute, data).countsRows(),
          counter ->
              String.format(
                  "it counts the rows; -%s %s keeps it",
                  counter.isNominal() ? "nominal" : "numeric",
                  ColumnChoices.argument(counter.index(), names)));
      return file;
    }
  }

  private TrainingFile load(String name, File path, String group) throws Exception {
    Instances data = WallClock.of(loaderOf(path, true).getDataSet());
    requireRows(data.size());
    Roles roles = new Roles(new LoadedTable(data).names(), choices, group, column -> false);
    if (roles.uses.values().stream().anyMatch(use -> use != Use.IGNORE)) {
      throw new IOException(
          "-nominal, -numeric and -text are for CSV files, without -loader. Drop them, and convert"
              + " the attribute with a filter such as NumericToNominal.");
    }
    return roles.assignIn(name, data, List.of());
  }

  /** A file's rows one at a time, of which there is at least one. */
  public Table open(String name) throws Exception {
    return reading(
        name,
        file -> {
          Table table =
              isCsv(name)
                  ? new CsvTable(file, choices.notations)
                  : DataSource.isArff(name)
                      ? new LoadedTable(() -> loaderOf(file, false))
                      : new LoadedTable(WallClock.of(loaderOf(file, true).getDataSet()));
          if (table.size() == 0) {
            table.close();
          }
          requireRows(table.size());
          return table;
        });
  }

  private static void requireRows(int size) throws IOException {
    if (size == 0) {
      throw new IOException("It has no rows.");
    }
  }

  /** Work on one file. */
  private interface Reading<T> {
    T from(File file) throws Exception;
  }

  private static <T> T reading(String name, Reading<T> reading) throws Exception {
    File file = existing(name);
    try {
      return reading.from(file);
    } catch (IOException | RuntimeException e) {
      throw new IOException("Cannot read " + name + ": " + PlainText.cause(e), e);
    }
  }

  /** Whether a file's name is that of a table in text, gzipped or not. */
  public static boolean hasCsvName(String name) {
    return name.matches("(?is).*\\.(csv|tsv|txt)(\\.gz)?");
  }

  private boolean isCsv(String name) {
    return loaderChoice.isBlank() && hasCsvName(name);
  }

  private AbstractFileLoader loaderOf(File file, boolean keepsRows) throws Exception {
    AbstractFileLoader loader = loaderFor(file.getPath());
    loader.setFile(file);
    if (loader instanceof ArffLoader arff) {
      // Once asked for its structure, it would overwrite each string with the next row's.
      arff.setRetainStringVals(keepsRows);
      // In the machine's zone, WEKA would refuse a time that daylight saving skips.
      WallClock.use(loader.getStructure());
    }
    return loader;
  }

  /** The file of this name, which must be there. */
  public static File existing(String name) throws IOException {
    File file = new File(name);
    if (!file.isFile()) {
      throw new IOException("There is no file " + name + ".");
    }
    return file;
  }

  private AbstractFileLoader loaderFor(String name) throws Exception {
    if (DataSource.isArff(name)) {
      return new ArffLoader();
    }
    if (!loaderChoice.isBlank()) {
      return Options.create(AbstractFileLoader.class, "loader", loaderChoice);
    }
    // WEKA trips over a name whose only dot is that of ".gz".
    boolean hasExtension = name.replaceFirst("(?i)\\.gz$", "").contains(".");
    AbstractFileLoader loader = hasExtension ? ConverterUtils.getLoaderForFile(name) : null;
    if (loader == null) {
      throw new IOException(
          "WEKA has no loader for its extension. End the name of a CSV file in .csv, or name a"
              + " loader with -loader.");
    }
    return loader;
  }
}
