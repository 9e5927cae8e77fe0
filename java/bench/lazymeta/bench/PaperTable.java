package lazymeta.bench;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.swing.DefaultListModel;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instances;
import weka.experiment.Experiment;
import weka.experiment.InstancesResultListener;

/** {@code ./dev paper}: the paper's table, from the experiment file that the Experimenter opens. */
public final class PaperTable {
  /** The experiment, beside the scaled data and the published and reference figures. */
  public static final Path FOLDER = Path.of("datasets", "paper-experiment");

  /** One row of the table. */
  public static final class Cell {
    private final String[] fields;
    private double[] eager;
    private double[] lazy;

    Cell(String line) {
      fields = line.split("\t");
    }

    /** Whether the cell is for this set, and one of these learners. */
    public boolean isOf(String set, String... learners) {
      return fields[0].equals(set) && Arrays.asList(learners).contains(fields[1]);
    }

    /** Runs 10 x 10 cross-validation of the eager and the lazy learner. */
    public void run() throws Exception {
      Experiment experiment = Experiment.read(FOLDER.resolve("experiment.xml").toString());
      DefaultListModel<File> sets = new DefaultListModel<>();
      sets.addElement(FOLDER.resolve(fields[0] + ".arff").toFile());
      experiment.setDatasets(sets);
      Classifier[] schemes = (Classifier[]) experiment.getPropertyArray();
      experiment.setPropertyArray(
          Arrays.stream(schemes).filter(this::uses).toArray(Classifier[]::new));
      Path results = Files.createTempFile("paper", ".arff");
      try {
        InstancesResultListener listener = new InstancesResultListener();
        listener.setOutputFile(results.toFile());
        experiment.setResultListener(listener);
        experiment.initialize();
        experiment.runExperiment(false);
        experiment.postProcess();
        Instances table = Data.read(results);
        eager = percentCorrect(table, false);
        lazy = percentCorrect(table, true);
      } finally {
        Files.delete(results);
      }
    }

    private boolean uses(Classifier scheme) {
      if (scheme instanceof LazyMeta) {
        LazyMeta meta = (LazyMeta) scheme;
        return meta.getRadius() == Double.parseDouble(fields[2]) && uses(meta.getClassifier());
      }
      return scheme.getClass().getSimpleName().equals(fields[1]);
    }

    private static double[] percentCorrect(Instances table, boolean lazy) {
      return table.stream()
          .filter(
              row -> row.stringValue(table.attribute("Key_Scheme")).endsWith("LazyMeta") == lazy)
          .mapToDouble(row -> row.value(table.attribute("Percent_correct")))
          .toArray();
    }

    /** Whether both figures agree with the reference. SMO depends on the order of its rows. */
    public boolean matchesReference() {
      double tolerance = "SMO".equals(fields[1]) ? 0.5 : 0.05;
      return Math.abs(CrossValidation.mean(eager) - Double.parseDouble(fields[5])) <= tolerance
          && Math.abs(CrossValidation.mean(lazy) - Double.parseDouble(fields[6])) <= tolerance;
    }

    @Override
    public String toString() {
      return String.format(
          Locale.ROOT,
          "%-9s %-11s %-5s %8s %8s %8.2f %8.2f %s  %s",
          fields[0],
          fields[1],
          fields[2],
          fields[3],
          fields[4],
          CrossValidation.mean(eager),
          CrossValidation.mean(lazy),
          CrossValidation.mark(CrossValidation.significance(lazy, eager)),
          matchesReference() ? "matches" : "DIFFERS from " + fields[5] + ", " + fields[6]);
    }
  }

  private PaperTable() {}

  /** The 20 cells, not yet run. */
  public static List<Cell> cells() throws Exception {
    List<String> lines = Files.readAllLines(FOLDER.resolve("figures.tsv"));
    return lines.stream().skip(1).map(Cell::new).collect(Collectors.toList());
  }

  /** Prints each cell as it finishes, and fails if any differs from the reference. */
  public static void main(String[] args) throws Exception {
    List<Cell> cells = cells();
    System.out.println("Percent correct in 10 x 10 cross-validation. v and * mark a significant");
    System.out.println("gain and loss by the corrected paired t-test at 5 %.\n");
    System.out.println("                                        Paper             Here");
    System.out.println(
        "      Set       Learner     r        eager     lazy    eager     lazy    Reference");
    int done = 0;
    for (Cell cell : cells) {
      Quiet.run(cell::run);
      System.out.printf("%2d/%d %s%n", ++done, cells.size(), cell);
    }
    System.exit(cells.stream().allMatch(Cell::matchesReference) ? 0 : 1);
  }
}
