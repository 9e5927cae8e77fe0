package lazymeta.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weka.core.Instances;
import weka.core.Utils;

/** Writes CSV files into a scratch folder, and reads them as training data or as new rows. */
final class Csv {
  private final Path file;

  Csv(Path folder) {
    file = folder.resolve("table.csv");
  }

  /** A row of names, and then so many rows. */
  static String table(String names, int rows, IntFunction<String> row) {
    return IntStream.range(0, rows)
        .mapToObj(row)
        .collect(Collectors.joining("\n", names + "\n", "\n"));
  }

  Csv write(byte[] bytes) throws IOException {
    Files.write(file, bytes);
    return this;
  }

  Csv write(String text) throws IOException {
    Files.writeString(file, text);
    return this;
  }

  TrainingFile training(String options) throws Exception {
    return new DataFiles(Utils.splitOptions(options)).training(file.toString(), "", true);
  }

  Instances rows() throws Exception {
    return training("").rows();
  }

  /** The rows as queries for a model of the training data. The notes are added to the list. */
  List<NewRows.Row> asNew(Instances training, List<String> notes) throws Exception {
    try (Table table = new DataFiles().open(file.toString())) {
      NewRows reader = new NewRows(table, new Instances(training, 0), -1);
      List<NewRows.Row> rows = new ArrayList<>();
      while (table.next()) {
        rows.add(reader.read());
      }
      notes.addAll(reader.notes());
      return rows;
    }
  }

  /** One attribute's values in the rows {@link #asNew}. */
  double[] newValues(Instances training, int index) throws Exception {
    return asNew(training, new ArrayList<>()).stream()
        .mapToDouble(row -> row.query.value(index))
        .toArray();
  }
}
