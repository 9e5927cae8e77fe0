package lazymeta.release;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import lazymeta.bench.Data;
import lazymeta.core.EnumNames;
import lazymeta.kernel.Distance;
import lazymeta.kernel.IndexKind;
import lazymeta.kernel.Kernel;
import weka.core.Instances;

/** A scheme and its data, on which all platforms must agree. */
final class Case {
  private static final int QUERIES = 40;

  /** Java's own exp and log may differ in the last bit between processors. */
  private static final double LAST_BITS = 1e-12;

  /** Matrix products round by the processor's vector width, and learning magnifies that. */
  private static final double ROUNDING = 1e-6;

  final String scheme;
  final Instances train;
  final Instances test;
  final double tolerance;

  private Case(String scheme, Instances data, double tolerance) {
    Instances shuffled = new Instances(data);
    shuffled.randomize(new Random(1));
    this.scheme = scheme;
    this.test = new Instances(shuffled, 0, QUERIES);
    this.train = new Instances(shuffled, QUERIES, shuffled.size() - QUERIES);
    this.tolerance = tolerance;
  }

  static List<Case> all() throws Exception {
    Instances glass = Data.paper("glass");
    Instances grid = Data.paper("balance");
    Instances large = Data.uniform(20_000, 6, 1);
    List<Instances> shapes = List.of(grid, withGaps(glass), large, Data.text(400, 300, 12, 1));

    List<Case> cases = new ArrayList<>();
    cases.add(new Case("LazyMeta", glass, LAST_BITS));
    for (String learning :
        List.of("LazyBlend", "LazyMeta -K 20 -space relevance -W .rules.ZeroR")) {
      cases.add(new Case(learning, glass, ROUNDING));
      cases.add(new Case(learning, large, ROUNDING));
    }
    cases.add(new Case("LazyMeta -R 0.2 -W .bayes.NaiveBayes", glass, LAST_BITS));
    // ZeroR gives the classes' shares of the local set, so one copy more or less shows.
    for (Kernel kernel : Kernel.values()) {
      cases.add(
          new Case(
              "LazyMeta -K 30 -kernel " + EnumNames.of(kernel) + " -W .rules.ZeroR", glass, 0));
    }
    for (Instances data : shapes) {
      for (Distance distance : Distance.values()) {
        cases.add(
            new Case(
                "LazyMeta -R 0.5 -distance " + EnumNames.of(distance) + " -W .rules.ZeroR",
                data,
                0));
      }
      // With -I the votes are weighted by distance, so its last bit shows.
      for (IndexKind index : IndexKind.values()) {
        String search = "weka.core.neighboursearch.NativeNNSearch -index " + EnumNames.of(index);
        cases.add(new Case(".lazy.IBk -K 7 -I -A \"" + search + "\"", data, 0));
      }
    }
    return cases;
  }

  private static Instances withGaps(Instances data) {
    Instances gappy = new Instances(data);
    for (int row = 0; row < gappy.size(); row += 5) {
      gappy.get(row).setMissing(row % gappy.classIndex());
    }
    gappy.setRelationName(data.relationName() + " with gaps");
    return gappy;
  }

  @Override
  public String toString() {
    return scheme + " on " + train.relationName();
  }
}
