package lazymeta.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import lazymeta.bench.Scores.Score;
import weka.core.Instances;

/** A table of sets by schemes, in which the last scheme is tested against each of the others. */
final class Comparison {
  private final String title;
  private final List<String> names = new ArrayList<>();
  private final List<String> schemes = new ArrayList<>();
  private final List<Score[]> rows = new ArrayList<>();
  private boolean nominal;

  Comparison(String title) {
    this.title = title;
  }

  Comparison with(String name, String scheme) {
    names.add(name);
    schemes.add(scheme);
    return this;
  }

  void print(List<Instances> sets, String only, Scores scores) throws Exception {
    if (sets.isEmpty() || !title.contains(only)) {
      return;
    }
    nominal = sets.get(0).classAttribute().isNominal();
    String last = names.getLast();
    System.out.printf("%n%s: %s, %s%n", title, nominal ? "percent correct" : "RMSE", scores);
    System.out.printf("v and * mark where %s is significantly better and worse.%n%n", last);
    line("", column -> names.get(column) + "  ");
    for (Instances data : sets) {
      Score[] row = new Score[schemes.size()];
      for (int column = 0; column < row.length; column++) {
        row[column] = scores.of(schemes.get(column), rows.size(), data);
      }
      rows.add(row);
      line(
          data.relationName(),
          column ->
              number(CrossValidation.mean(row[column].byFold), nominal ? 2 : 4)
                  + CrossValidation.mark(verdict(row, column)));
    }
    if (nominal) {
      summary("Mean", 2, score -> CrossValidation.mean(score.byFold));
      summary("Mean log loss", 3, score -> score.logLoss);
    }
    summary("Mean seconds a CV", 2, score -> score.seconds);
    line(
        "Wins/ties/losses",
        column -> count(column, 1) + "/" + count(column, 0) + "/" + count(column, -1) + "  ");
    line("Worst time ratio", column -> number(worstTimeRatio(column), 1) + " ");
  }

  private int verdict(Score[] row, int column) {
    return (nominal ? 1 : -1)
        * CrossValidation.significance(row[row.length - 1].byFold, row[column].byFold);
  }

  private long count(int column, int verdict) {
    return rows.stream().filter(row -> verdict(row, column) == verdict).count();
  }

  private double worstTimeRatio(int column) {
    return rows.stream()
        .mapToDouble(row -> row[row.length - 1].seconds / row[column].seconds)
        .max()
        .orElseThrow();
  }

  private void summary(String label, int decimals, ToDoubleFunction<Score> figure) {
    line(
        label,
        column ->
            number(
                    CrossValidation.mean(
                        rows.stream().map(row -> row[column]).mapToDouble(figure).toArray()),
                    decimals)
                + " ");
  }

  private static String number(double value, int decimals) {
    return String.format(Locale.ROOT, "%." + decimals + "f ", value);
  }

  private void line(String label, IntFunction<String> cell) {
    StringBuilder text = new StringBuilder(String.format("%-18s", label));
    IntStream.range(0, names.size())
        .forEach(column -> text.append(String.format("%12s", cell.apply(column))));
    System.out.println(text);
  }
}
