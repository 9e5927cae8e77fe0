package lazymeta.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A table of a peer's times over ours. */
final class Ratios {
  private final List<Double> ratios = new ArrayList<>();

  Ratios(String title, String unit) {
    System.out.printf(
        "%n%s%n%-24s%14s%14s%9s%n", title, "", "peer, " + unit, "ours, " + unit, "ratio");
  }

  void add(String work, double peer, double ours, String note) {
    ratios.add(peer / ours);
    System.out.printf(
        Locale.ROOT, "%-24s%14.2f%14.2f%8.1fx  %s%n", work, peer, ours, peer / ours, note);
  }

  void summarise() {
    double mean = Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
    System.out.printf(
        Locale.ROOT, "Geometric mean %.1fx, worst %.1fx%n", mean, Collections.min(ratios));
  }

  /** Ends the benchmark unless two sides agree: a quick wrong answer is worth nothing. */
  static void requireSame(double[][] expected, double[][] actual) {
    for (int row = 0; row < expected.length; row++) {
      for (int label = 0; label < expected[row].length; label++) {
        if (!(Math.abs(expected[row][label] - actual[row][label]) <= 1e-9)) {
          throw new IllegalStateException(
              "The answers differ: "
                  + Arrays.toString(expected[row])
                  + " and "
                  + Arrays.toString(actual[row]));
        }
      }
    }
  }
}
