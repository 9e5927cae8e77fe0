package lazymeta.study;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import lazymeta.core.Ranks;
import lazymeta.report.CsvSheet;
import lazymeta.report.PlainText;
import weka.core.Statistics;

/** How whole schemes fare over all data sets: wins, ties and losses, and ranks. */
public final class Standings {
  private final Study study;
  private final Criterion criterion;
  private final int schemes;

  /** The data sets on which every scheme has a score. No other counts. */
  private final List<Study.Row> sets;

  final Ranks ranks;

  /** The study must have run. */
  public Standings(Study study, Criterion criterion) {
    this.study = study;
    this.criterion = criterion;
    schemes = study.columns().size();
    sets = new ArrayList<>(study.rows());
    sets.removeIf(row -> !Arrays.stream(scores(row)).allMatch(Double::isFinite));
    double[] scores = sets.stream().map(this::scores).flatMapToDouble(Arrays::stream).toArray();
    ranks = new Ranks(scores, schemes, criterion.isLoss(), Results.SIGNIFICANCE);
  }

  private double[] scores(Study.Row row) {
    return row.all().stream().mapToDouble(results -> results.mean(criterion)).toArray();
  }

  /** A scheme's wins, ties and losses against the first, by the t-test. */
  List<String> record(int scheme) {
    List<String> marks =
        sets.stream()
            .map(row -> row.all().get(scheme).markAgainst(row.eager(), criterion))
            .toList();
    return (criterion.isLoss() ? List.of("*", "", "v") : List.of("v", "", "*"))
        .stream()
            .map(mark -> scheme == 0 ? "" : Integer.toString(Collections.frequency(marks, mark)))
            .toList();
  }

  /** The schemes by their mean ranks, the best first; none if nothing could be ranked. */
  List<Integer> order() {
    return IntStream.range(0, sets.isEmpty() ? 0 : schemes)
        .boxed()
        .sorted(Comparator.comparingDouble(ranks::mean))
        .toList();
  }

  boolean isTested() {
    return schemes > 1 && sets.size() > 1;
  }

  private double probability() {
    return Statistics.chiSquaredProbability(ranks.friedman(), schemes - 1);
  }

  /**
   * The best and worst mean rank of each longest run of schemes that do not differ. Nemenyi's test
   * counts only after Friedman's has found a difference.
   */
  List<double[]> alike() {
    double apart =
        probability() < Results.SIGNIFICANCE ? ranks.criticalDifference() : Double.MAX_VALUE;
    double[] means = order().stream().mapToDouble(ranks::mean).toArray();
    List<double[]> runs = new ArrayList<>();
    for (int first = 0, last = 0; first < means.length; first++) {
      int covered = Math.max(first, last);
      while (last + 1 < means.length && means[last + 1] - means[first] < apart) {
        last++;
      }
      if (last > covered) {
        runs.add(new double[] {means[first], means[last]});
      }
    }
    return runs;
  }

  /** What the tests say, in sentences. */
  List<String> verdict() {
    List<String> lines = new ArrayList<>();
    if (sets.size() < study.rows().size()) {
      lines.add("Wins and ranks leave out the data sets on which a score is missing.");
    }
    if (!isTested()) {
      lines.add("A test of the ranks needs two or more schemes and data sets.");
      return lines;
    }
    lines.add(
        String.format(
            Locale.ROOT,
            "Friedman's test on %d data sets finds %s difference: chi-squared %.2f, p = %.2g.",
            sets.size(),
            probability() < Results.SIGNIFICANCE ? "a" : "no",
            ranks.friedman(),
            probability()));
    lines.add(
        "Nemenyi's critical difference between mean ranks is "
            + PlainText.fixed(ranks.criticalDifference(), 2)
            + ".");
    return lines;
  }

  /** Writes a line of CSV for each scheme, unrounded. */
  public void writeCsv(OutputStream out) throws IOException {
    CsvSheet sheet = new CsvSheet(out, List.of("scheme", "wins", "ties", "losses", "mean rank"));
    for (int scheme = 0; scheme < schemes; scheme++) {
      List<String> cells = new ArrayList<>(List.of(study.columns().get(scheme)));
      cells.addAll(record(scheme));
      cells.add(sets.isEmpty() ? "" : PlainText.exact(ranks.mean(scheme)));
      sheet.add(cells);
    }
    sheet.flush();
  }
}
