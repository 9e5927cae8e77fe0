package lazymeta.tools;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Collections;
import java.util.List;
import lazymeta.LazyClassifier;
import lazymeta.Options;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.Option;
import weka.core.converters.AbstractFileLoader;
import weka.core.converters.ArffLoader;
import weka.core.converters.CSVLoader;
import weka.core.converters.ConverterUtils;
import weka.core.converters.ConverterUtils.DataSource;

/** Reads data with WEKA's loaders, as {@code -c} and {@code -loader} ask. */
final class DataFiles {
  static final List<Option> OPTIONS =
      List.of(
          Options.describe(
              "c", "class", "The class: a number from 1, a name, first or last. (default last)"),
          Options.describe(
              "loader",
              "loader",
              "The loader for files other than ARFF, with its options, such as"
                  + " \"CSVLoader -F ;\". (default: by the file's extension)"));

  private static final String CSV_ADVICE =
      " WEKA expects one row of names, then rows of as many values, with commas between. For"
          + " another separator, give for instance -loader \"CSVLoader -F ;\".";

  private final String classChoice;
  private final String loaderChoice;

  /** Takes its options out of the array. */
  DataFiles(String[] options) throws Exception {
    classChoice = Options.text("c", options, "");
    loaderChoice = Options.text("loader", options, "");
  }

  /** Whether the user named a class. */
  boolean choosesClass() {
    return !classChoice.isEmpty();
  }

  /** A file's rows, with a class that the scheme can predict. */
  Instances readFor(LazyClassifier scheme, String name) throws Exception {
    Instances data = read(name);
    data.setClassIndex(classIndex(data));
    Attribute target = data.classAttribute();
    if (target.isNumeric() && !scheme.getCapabilities().test(target, true)) {
      throw new IllegalArgumentException(
          String.format(
              "%s cannot predict the %s class '%s'. Choose another class with -c, or another base"
                  + " learner. For CSV labels that are numbers, give -loader \"CSVLoader -N %s\".",
              scheme.getClassifier().getClass().getSimpleName(),
              Attribute.typeToString(target),
              target.name(),
              target.index() + 1));
    }
    return data;
  }

  /** A file's rows, of which there is at least one. */
  Instances read(String name) throws Exception {
    File file = existing(name);
    AbstractFileLoader loader = loaderFor(name);
    Instances data;
    PrintStream out = System.out;
    // CSVLoader prints a bad row to standard output, which is for results alone.
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    try {
      loader.setFile(file);
      data = loader.getDataSet();
    } catch (IOException | RuntimeException e) {
      throw new IOException("Cannot read " + name + ": " + cause(e, loader), e);
    } finally {
      System.setOut(out);
    }
    if (data == null || data.isEmpty()) {
      throw new IOException(name + " has no rows.");
    }
    check(data, name, loader);
    return data;
  }

  private static String cause(Exception failure, AbstractFileLoader loader) {
    String cause = PlainText.cause(failure).replaceFirst("[.!]?$", ".");
    if (!(loader instanceof CSVLoader)) {
      return cause;
    }
    // The loader reads its own temporary copy back, and misses labels that it could not encode.
    if (cause.contains("not declared in header")) {
      return cause + " " + LabelWarnings.ENCODING_ADVICE;
    }
    return cause.replaceFirst("^Index \\d+ out of bounds for length \\d+", "Too many values.")
        + CSV_ADVICE;
  }

  /** An option of the loader settles the doubt that it speaks to. */
  private void check(Instances data, String name, AbstractFileLoader loader) throws IOException {
    boolean csv = loader instanceof CSVLoader;
    if (csv && loaderChoice.isBlank()) {
      CsvChecks.checkNames(data, name);
    }
    for (Attribute attribute : Collections.list(data.enumerateAttributes())) {
      if (csv && ((CSVLoader) loader).getNominalAttributes().isEmpty()) {
        CsvChecks.checkNumbers(attribute, name);
      }
      LabelWarnings.about(attribute)
          .ifPresent(
              doubt -> System.err.println(PlainText.line("Warning: " + name + ": " + doubt)));
    }
  }

  /** The file of this name, which must be there. */
  static File existing(String name) throws IOException {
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
      return Tool.create(AbstractFileLoader.class, "loader", loaderChoice);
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
  int classIndex(Instances data) {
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
