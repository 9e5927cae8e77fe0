package lazymeta.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import lazymeta.core.Dataset;
import lazymeta.core.LocalSet;
import lazymeta.core.Metric;
import lazymeta.core.Neighbourhood;
import lazymeta.core.QueryRows;
import lazymeta.kernel.Distance;
import lazymeta.kernel.Kernel;
import lazymeta.tuning.Radii;
import weka.classifiers.AbstractClassifier;
import weka.core.Instances;

/** The dataset alone, on one thread and uniform data of many sizes. */
final class SearchSpeed {
  private interface Cell {
    void run(String name, Instances rows, Instances queries) throws Exception;
  }

  /** As many as a worker sends across the bridge at once. */
  private static final int CHUNK = 64;

  private static final int QUERIES = 1000;

  private SearchSpeed() {}

  private static void forEachSize(Cell cell) throws Exception {
    for (int attributes : new int[] {4, 16, 64}) {
      for (int rows = 1_000; rows <= 1_000_000; rows *= 10) {
        String name = String.format(Locale.ROOT, "%,d x %d", rows, attributes);
        cell.run(name, Data.uniform(rows, attributes, 1), Data.uniform(QUERIES, attributes, 2));
      }
    }
  }

  /** So many queries that a pass over all rows for each takes a fraction of a second. */
  private static Instances affordable(Instances queries, Instances rows, int fewest) {
    int count = 50_000_000 / (rows.size() * rows.numAttributes()) / fewest * fewest;
    return new Instances(
        queries, 0, Math.max(fewest, Math.min(queries.size() / fewest * fewest, count)));
  }

  static void selection() throws Exception {
    Ratios ratios =
        new Ratios(
            "Steps 1 to 6 through JNI beside plain Java, at a radius that holds about 50 rows",
            "us");
    forEachSize(
        (name, rows, queries) -> select(ratios, name, rows, affordable(queries, rows, CHUNK)));
    ratios.summarise();
  }

  private static void select(Ratios ratios, String name, Instances rows, Instances queries)
      throws Exception {
    Dataset dataset =
        Dataset.of(rows, new Metric(Distance.EUCLIDEAN, true).paper(rows, 1), Dataset.QUERY);
    double radius = Radii.holding(dataset.relativeDistances(queries, null, 50), 0.5);
    List<Neighbourhood> within = List.of(Neighbourhood.within(radius, Kernel.INVERSE, false));
    PlainSelection plain = new PlainSelection(rows);
    int[][] theirs = new int[queries.size()][];
    int[][] ours = new int[queries.size()][];
    double peerTime =
        Stopwatch.median(
            () -> Arrays.setAll(theirs, query -> plain.select(queries.get(query), radius, 1)));
    double ourTime =
        Stopwatch.median(() -> {
          for (int from = 0; from < ours.length; from += CHUNK) {
            LocalSet[][] sets =
                dataset.select(
                    QueryRows.of(queries.subList(from, from + CHUNK)), within, 1, Dataset.QUERY);
            for (int query = 0; query < CHUNK; query++) {
              ours[from + query] = new int[sets[query][0].entries()];
              Arrays.setAll(ours[from + query], sets[query][0]::entryRow);
            }
          }
        });
    dataset.free();
    if (!Arrays.deepEquals(theirs, ours)) {
      throw new IllegalStateException("The local sets differ at " + name);
    }
    ratios.add(name, 1e6 * peerTime / ours.length, 1e6 * ourTime / ours.length, "");
  }

  /** One search's times inside IBk. */
  private static final class Timing {
    private final String search;
    private final double build;
    private final double query;
    private final double[][] answers;

    Timing(String search, Instances rows, Instances queries) throws Exception {
      this.search = search;
      AbstractClassifier ibk =
          Data.scheme(".lazy.IBk -K 10 -A weka.core.neighboursearch." + search);
      Instances first = new Instances(queries, 0, Math.min(16, queries.size()));
      List<double[][]> found = new ArrayList<>();
      // Our index is built during the first queries, so they count as part of the build.
      build =
          Stopwatch.once(() -> {
            ibk.buildClassifier(rows);
            found.add(ibk.distributionsForInstances(first));
          });
      answers = Arrays.copyOf(found.get(0), 4);
      query = Stopwatch.median(() -> ibk.distributionsForInstances(queries)) / queries.size();
    }

    double total() {
      return build + QUERIES * query;
    }
  }

  static void ibk() throws Exception {
    Ratios ratios =
        new Ratios("One query of IBk -K 10 beside the quickest of WEKA's three searches", "us");
    for (String search : List.of("LinearNNSearch", "KDTree", "BallTree", "NativeNNSearch")) {
      // No cell should pay for loading and compiling.
      new Timing(search, Data.uniform(1000, 4, 3), Data.uniform(QUERIES, 4, 4));
    }
    forEachSize((name, rows, queries) -> {
      List<Timing> peers = new ArrayList<>();
      for (String search : List.of("LinearNNSearch", "KDTree", "BallTree")) {
        boolean prunes = rows.numAttributes() < 10 && !peers.isEmpty();
        peers.add(new Timing(search, rows, prunes ? queries : affordable(queries, rows, 4)));
      }
      Timing ours =
          new Timing(
              "NativeNNSearch",
              rows,
              rows.size() < 1_000_000 || rows.numAttributes() < 64
                  ? queries
                  : new Instances(queries, 0, 100));
      Ratios.requireSame(peers.get(0).answers, ours.answers);
      Timing best = Collections.min(peers, Comparator.comparingDouble(peer -> peer.query));
      double bestTotal = peers.stream().mapToDouble(Timing::total).min().orElseThrow();
      String note =
          String.format(
              Locale.ROOT,
              "%-14s build and 1,000 queries: %.1fx",
              best.search,
              bestTotal / ours.total());
      ratios.add(name, 1e6 * best.query, 1e6 * ours.query, note);
    });
    ratios.summarise();
  }
}
