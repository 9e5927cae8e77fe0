package lazymeta.loading;

import lazymeta.bench.Data;
import lazymeta.kernel.IndexKind;
import weka.core.DenseInstance;
import weka.core.Instances;
import weka.core.neighboursearch.NativeNNSearch;

/** A short real use of the core. Prints {@link #ANSWER}, or why the library did not load. */
public final class Probe {
  static final String ANSWER = "nearest to 4.2: 4.0";

  private Probe() {}

  public static void main(String[] args) throws Exception {
    Instances line = Data.header(1);
    for (int position = 0; position < 10_000; position++) {
      line.add(new DenseInstance(1, new double[] {position, 0}));
    }
    DenseInstance query = new DenseInstance(1, new double[] {4.2, 0});
    query.setDataset(line);
    try {
      // Building a tree starts the core's threads, which outlive a class loader.
      NativeNNSearch search = new NativeNNSearch();
      search.setIndex(IndexKind.KD_TREE);
      search.setInstances(line);
      double nearest = search.nearestNeighbour(query).value(0);
      System.out.println("nearest to 4.2: " + nearest);
    } catch (IllegalStateException refusal) {
      System.out.println(refusal.getMessage());
    }
  }
}
