package lazymeta.files;

import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import lazymeta.LazyClassifier;
import lazymeta.options.Options;
import lazymeta.report.PlainText;
import weka.classifiers.Classifier;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Utils;
import weka.core.converters.AbstractFileLoader;
import weka.core.converters.ArffLoader;
import weka.core.converters.ConverterUtils;
import weka.core.converters.ConverterUtils.DataSource;

/** Reads data with WEKA's loaders, as {@code -c}, {@code -id} and {@code -loader} ask. */
public final class DataFiles {
  public static final List<Option> OPTIONS =
      List.of(
          Options.describe(
              "c", "class", "The class: a number from 1, a name, first or last. (default last)"),
          Options.describe(
              "id", "name", "The column that names the rows. It is never learned from."),
          Options.describe(
              "loader",
              "loader",
              "One of WEKA's loaders for files other than ARFF, with its options, such as"
                  + " \"CSVLoader -N 3\". (default: by the file's extension)"));

  private final String classChoice;
  private final String id;
  private final String loaderChoice;

  /** Takes its options out of the array. */
  public DataFiles(String[] options) throws Exception {
    classChoice = Options.text("c", options, "");
    id = Utils.getOption("id", options);
    loaderChoice = Options.text("loader", options, "");
  }

  /** Whether the user named a class. */
  public boolean choosesClass() {
    return !classChoice.isEmpty();
  }

  /** The name that {@code -id} gives, or nothing. */
  public String id() {
    return id;
  }

  /** A file's rows with their class. By default it is the last column that is not the ID. */
  public Instances readWithClass(String name) throws Exception {
    Instances data = read(name, id);
    int place = classIndex(data);
    boolean isId = data.attribute(place).name().equals(id);
    data.setClassIndex(isId && !choosesClass() && place > 0 ? place - 1 : place);
    return data;
  }

  /** Refuses a class that the scheme cannot predict, and tells of columns that look like IDs. */
  public void check(Classifier scheme, Instances data) {
    Attribute target = data.classAttribute();
    if (data.numAttributes() == 1) {
      throw new IllegalArgumentException(
          "The data has no attribute but the class, '" + target.name() + "'. Check its separator.");
    }
    if (target.isNumeric()
        && scheme instanceof LazyClassifier
        && !scheme.getCapabilities().test(target, true)) {
      throw new IllegalArgumentException(
          String.format(
              "%s cannot predict the %s class '%s'. Choose another class with -c, another base"
                  + " learner, or -W LazyBlend. For CSV labels that are numbers, give -loader"
                  + " \"CSVLoader -N %s\".",
              ((LazyClassifier) scheme).getClassifier().getClass().getSimpleName(),
              Attribute.typeToString(target),
              target.name(),
              target.index() + 1));
    }
    for (Attribute attribute : Collections.list(data.enumerateAttributes())) {
      if (data.firstInstance() instanceof DenseInstance && RowIds.looksLikeAnId(attribute, data)) {
        warn(
            "'"
                + attribute.name()
                + "' looks like an ID, and is learned from. Name it with -id, or remove it.");
      }
    }
  }

  private static void warn(String warning) {
    System.err.println(PlainText.line("Warning: " + warning));
  }

  /**
   * A file's rows, of which there is at least one. In CSV, the column {@code idName} stays text.
   */
  public Instances read(String name, String idName) throws Exception {
    Instances data = reading(name, file -> isCsv(name) ? readCsv(file, idName) : load(file));
    if (data == null || data.isEmpty()) {
      throw new IOException(name + " has no rows.");
    }
    IntStream.range(0, data.numAttributes())
        .mapToObj(data::attribute)
        .filter(attribute -> !attribute.name().equals(idName))
        .forEach(
            attribute ->
                LabelWarnings.about(attribute).ifPresent(warning -> warn(name + ": " + warning)));
    return data;
  }

  /** A file's rows one at a time, of which there is at least one. */
  public Table open(String name) throws Exception {
    Table table =
        reading(
            name,
            file ->
                isCsv(name)
                    ? new CsvTable(file)
                    : DataSource.isArff(name)
                        ? new LoadedTable(loaderOf(file))
                        : new LoadedTable(load(file)));
    if (table.size() == 0) {
      table.close();
      throw new IOException(name + " has no rows.");
    }
    return table;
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

  private boolean isCsv(String name) {
    return loaderChoice.isBlank() && name.matches("(?is).*\\.(csv|tsv|txt)(\\.gz)?");
  }

  private static Instances readCsv(File file, String id) throws IOException {
    try (CsvTable table = new CsvTable(file)) {
      return table.read(id);
    }
  }

  private Instances load(File file) throws Exception {
    return loaderOf(file).getDataSet();
  }

  private AbstractFileLoader loaderOf(File file) throws Exception {
    AbstractFileLoader loader = loaderFor(file.getPath());
    loader.setFile(file);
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
          "WEKA has no loader for the extension of " + name + ". Name one with -loader.");
    }
    return loader;
  }

  /** The place of the class that {@code -c} names. As in WEKA, a number is a position. */
  public int classIndex(Instances data) {
    int count = data.numAttributes();
    if (!choosesClass() || classChoice.equals("last")) {
      return count - 1;
    }
    if (classChoice.equals("first")) {
      return 0;
    }
    int position = classChoice.matches("\\d{1,9}") ? Integer.parseInt(classChoice) : 0;
    if (position >= 1 && position <= count) {
      return position - 1;
    }
    Attribute named = data.attribute(classChoice);
    if (named == null) {
      throw Options.refusal(
          "c", "a number from 1 to " + count + ", an attribute's name, first or last", classChoice);
    }
    return named.index();
  }
}
