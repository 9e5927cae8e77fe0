package lazymeta.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import lazymeta.study.Criterion;
import lazymeta.study.Extent;
import lazymeta.study.Journal;
import lazymeta.study.Protocol;
import lazymeta.study.Results;
import lazymeta.study.Study;
import lazymeta.study.StudyData;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyMeta;

/** {@code ./dev paper}: the paper's table, beside the published and the reference figures. */
public final class PaperTable {
  /** The experiment, beside the scaled data and the published and reference figures. */
  public static final Path FOLDER = Path.of("datasets", "paper-experiment");

  /** One row of the table. */
  public static final class Cell {
    private final String[] fields;
    private Results eager;
    private Results lazy;

    Cell(String line) {
      fields = line.split("\t");
    }

    /** Whether the cell is for this set, and one of these learners. */
    public boolean isOf(String set, String... learners) {
      return fields[0].equals(set) && Arrays.asList(learners).contains(fields[1]);
    }

    /** Runs 10 x 10 cross-validation of the eager and the lazy learner, on the scaled data. */
    public void run() throws Exception {
      LazyMeta unscaled = (LazyMeta) Data.scheme("LazyMeta -no-normalize");
      Classifier learner = AbstractClassifier.forName(fields[1], new String[0]);
      Study study =
          new Study(
              unscaled,
              Map.of(fields[1], learner),
              Extent.parse(Extent.Kind.RADIUS, "R", fields[2]),
              Protocol.repeated(Protocol.TEN, Protocol.TEN));
      StudyData data = new StudyData(Data.read(FOLDER.resolve(fields[0] + ".arff")), "");
      study.run(List.of(data), Journal.none(), 0, set -> {});
      eager = study.rows().get(0).eager();
      lazy = study.rows().get(0).lazy(0);
    }

    /** Whether both figures agree with the reference. SMO depends on the order of its rows. */
    public boolean matchesReference() {
      double tolerance = "SMO".equals(fields[1]) ? 0.5 : 0.05;
      return Math.abs(eager.mean(Criterion.PERCENT_CORRECT) - Double.parseDouble(fields[5]))
              <= tolerance
          && Math.abs(lazy.mean(Criterion.PERCENT_CORRECT) - Double.parseDouble(fields[6]))
              <= tolerance;
    }

    @Override
    public String toString() {
      return String.format(
          Locale.ROOT,
          "%-9s %-11s %-5s %8s %8s %8.2f %8.2f %1s  %s",
          fields[0],
          fields[1],
          fields[2],
          fields[3],
          fields[4],
          eager.mean(Criterion.PERCENT_CORRECT),
          lazy.mean(Criterion.PERCENT_CORRECT),
          lazy.markAgainst(eager, Criterion.PERCENT_CORRECT),
          matchesReference() ? "matches" : "DIFFERS from " + fields[5] + ", " + fields[6]);
    }
  }

  private PaperTable() {}

  /** The 20 cells, not yet run. */
  public static List<Cell> cells() throws Exception {
    List<String> lines = Files.readAllLines(FOLDER.resolve("figures.tsv"));
    return lines.stream().skip(1).map(Cell::new).toList();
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
