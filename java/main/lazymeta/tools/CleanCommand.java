package lazymeta.tools;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import lazymeta.files.DataFiles;
import lazymeta.files.RowIds;
import lazymeta.files.Table;
import lazymeta.files.TrainingFile;
import lazymeta.files.WholeFile;
import lazymeta.options.Options;
import lazymeta.report.CsvSheet;
import lazymeta.report.PlainText;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Utils;
import weka.filters.Filter;

/** The command line of the filter LazyClean, which reads files as the other commands do. */
public final class CleanCommand extends Tool {
  /** The filter puts this many attributes in front of the others. The last is the flag. */
  private static final int ADDED = 2;

  /** WEKA would round values to six decimals. */
  private static final int DECIMALS = 300;

  private final Filter filter;

  private CleanCommand(Filter filter) {
    this.filter = filter;
  }

  /** Runs the filter on a file. Standard input and {@code -b} are left to WEKA's command line. */
  public static void runFor(Filter filter, String[] options) {
    List<String> words = List.of(options);
    if (words.contains("-b") || !(words.contains("-i") || asksForHelp(options))) {
      Filter.runFilter(filter, options);
    } else {
      new CleanCommand(filter).run(filter, options);
    }
  }

  @Override
  String name() {
    return filter.getClass().getSimpleName();
  }

  @Override
  String synopsis() {
    return String.join(
        "\n",
        "Flags or removes the rows whose class their neighbours contradict most.",
        "",
        "  java weka.Run LazyClean -i data.csv -c outcome -o flagged.csv");
  }

  @Override
  List<Option> ownOptions() {
    List<Option> options = new ArrayList<>();
    options.add(
        Options.describe("i", "file", "The data, as CSV or in any format that WEKA reads."));
    options.add(
        Options.describe(
            "o", "file", "The CSV or ARFF file to write. (default: standard output, CSV for CSV)"));
    options.addAll(Collections.list(filter.listOptions()));
    return options;
  }

  @Override
  void execute(String[] options) throws Exception {
    String input = Utils.getOption("i", options);
    String output = Utils.getOption("o", options);
    String group = Utils.getOption("group", options);
    boolean remove = Utils.getFlag("remove", options);
    DataFiles files = new DataFiles(options);
    WholeFile.checkTargets(List.of(input), output);
    boolean takesText = filter.getCapabilities().handles(Capability.STRING_ATTRIBUTES);
    TrainingFile file = files.training(input, group, takesText);
    Instances flagged = flag(file, files.id(), options);
    boolean isCsv = DataFiles.hasCsvName(output.isEmpty() ? input : output);
    write(
        output,
        out -> {
          if (isCsv) {
            writeCsv(files.open(input), flagged, remove, out);
          } else {
            writeArff(file.all(), flagged, remove, out);
          }
        });
  }

  private Instances flag(TrainingFile file, String id, String[] options) throws Exception {
    Instances rows = file.rows();
    RowIds ids = RowIds.of(rows, id);
    String group = file.group().isEmpty() && ids.repeat() ? ids.name() : file.group();
    List<String> words = new ArrayList<>(List.of(options));
    if (!group.isEmpty()) {
      Collections.addAll(words, "-group", group);
    }
    filter.setOptions(words.toArray(new String[0]));
    System.err.println(file.summary(group));
    Instances inputs =
        TrainingFile.without(
            rows, each -> each.name().equals(file.id()) && !each.name().equals(group));
    filter.setInputFormat(inputs);
    return Filter.useFilter(inputs, filter);
  }

  private static boolean isSuspect(Instance flagged) {
    return flagged.value(ADDED - 1) == 1;
  }

  /** Copies the cells as the file has them, also those that were not learned from. */
  private static void writeCsv(Table table, Instances flagged, boolean remove, OutputStream out)
      throws Exception {
    try (table) {
      int added = remove ? 0 : ADDED;
      List<String> names = new ArrayList<>(table.names());
      for (int index = 0; index < added; index++) {
        names.add(index, flagged.attribute(index).name());
      }
      CsvSheet sheet = new CsvSheet(out, names);
      for (Instance row : flagged) {
        table.next();
        List<String> cells = new ArrayList<>();
        for (int index = 0; index < names.size(); index++) {
          String text =
              index < added
                  ? PlainText.verbatim(row.attribute(index), row.value(index))
                  : table.text(index - added);
          cells.add(Objects.toString(text, ""));
        }
        if (!(remove && isSuspect(row))) {
          sheet.add(cells);
        }
      }
      sheet.flush();
    }
  }

  private static void writeArff(Instances all, Instances flagged, boolean remove, OutputStream out)
      throws IOException {
    Instances rows = new Instances(all);
    for (int index = 0; !remove && index < ADDED; index++) {
      rows.insertAttributeAt(flagged.attribute(index), index);
      for (int row = 0; row < rows.size(); row++) {
        rows.get(row).setValue(index, flagged.get(row).value(index));
      }
    }
    Writer arff = new OutputStreamWriter(out, StandardCharsets.UTF_8);
    arff.write(new Instances(rows, 0) + "\n");
    for (int row = 0; row < rows.size(); row++) {
      if (!(remove && isSuspect(flagged.get(row)))) {
        arff.write(rows.get(row).toStringMaxDecimalDigits(DECIMALS) + "\n");
      }
    }
    arff.flush();
  }
}
