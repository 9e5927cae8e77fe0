package lazymeta.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lazymeta.core.Metric;
import lazymeta.data.Groups;
import lazymeta.data.RowKey;
import lazymeta.engine.Explanation;
import lazymeta.local.Explainer;
import lazymeta.local.FixedAnswer;
import lazymeta.local.LocalLearner;
import lazymeta.work.Reporter;
import weka.classifiers.Classifier;
import weka.classifiers.lazy.IBk;
import weka.classifiers.lazy.LWL;
import weka.classifiers.rules.ZeroR;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.neighboursearch.NearestNeighbourSearch;

/**
 * IBk or LWL, as far as it has something to show: its answer, and the rows that its search finds.
 */
public final class SearchModel implements Explainable {
  private final Classifier classifier;
  private final NearestNeighbourSearch search;
  private final int k;
  private final LocalLearner local;

  /** The search hands out copies of rows, which only their values tell apart. */
  private final Map<RowKey, List<Integer>> places = new HashMap<>();

  private SearchModel(Classifier classifier, NearestNeighbourSearch search, int k, Instances given)
      throws Exception {
    this.classifier = classifier;
    this.search = search;
    local =
        LocalLearner.of(
            given != null ? given : search.getInstances(),
            Groups.NONE,
            new ZeroR(),
            Metric.SCALED,
            1);
    Instances rows = local.training().rows();
    this.k = k > 0 ? k : Math.max(1, rows.size());
    IntStream.range(0, rows.size())
        .forEach(
            row ->
                places
                    .computeIfAbsent(new RowKey(rows.get(row)), key -> new ArrayList<>())
                    .add(row));
  }

  /** Whether the scheme is IBk or LWL. */
  public static boolean takes(Classifier scheme) {
    return scheme instanceof IBk || scheme instanceof LWL;
  }

  /** For a built one. {@code given} is its training data with the user's row numbers, or null. */
  public static SearchModel of(Classifier built, Instances given) throws Exception {
    if (built instanceof IBk) {
      IBk ibk = (IBk) built;
      return new SearchModel(ibk, ibk.getNearestNeighbourSearchAlgorithm(), ibk.getKNN(), given);
    }
    LWL lwl = (LWL) built;
    return new SearchModel(lwl, lwl.getNearestNeighbourSearchAlgorithm(), lwl.getKNN(), given);
  }

  @Override
  public LocalLearner local() {
    return local;
  }

  @Override
  public void prepare(Reporter reporter) {
    // Each query widens the search's ranges, so their order must not depend on threads.
    local.threads().setSlots(1);
  }

  @Override
  public List<Outline> outline(List<Instance> queries) throws Exception {
    List<Outline> outlines = new ArrayList<>();
    for (Instance query : queries) {
      double[] distribution = classifier.distributionForInstance(query);
      outlines.add(
          new Outline(
              distribution,
              null,
              neighbours(query).stream().limit(Outline.CASES).collect(Collectors.toList())));
    }
    return outlines;
  }

  @Override
  public Explanation explain(Instance query, Reporter reporter) throws Exception {
    double[] distribution = classifier.distributionForInstance(query);
    Classifier model = new FixedAnswer(distribution, classifier.toString());
    Explanation.Evidence evidence =
        new Explanation.Evidence(neighbours(query), model, true, null, Double.NaN);
    return new Explainer(local, query)
        .of(
            distribution,
            List.of(new Explanation.Part("the nearest rows", 1, distribution, evidence)));
  }

  /** Nearest first. Neither scheme tells how it weighs them. */
  private List<Explanation.Neighbour> neighbours(Instance query) throws Exception {
    // With -X, IBk chooses its k at the first query.
    Instances found =
        search.kNearestNeighbours(
            query, classifier instanceof IBk ? ((IBk) classifier).getKNN() : k);
    double[] distances = search.getDistances();
    Explainer explainer = new Explainer(local, query);
    Map<RowKey, Iterator<Integer>> unused = new HashMap<>();
    List<Explanation.Neighbour> neighbours = new ArrayList<>();
    for (int rank = 0; rank < found.size(); rank++) {
      Iterator<Integer> twins =
          unused.computeIfAbsent(
              new RowKey(found.get(rank)), key -> places.getOrDefault(key, List.of()).iterator());
      if (twins.hasNext()) {
        neighbours.add(explainer.neighbour(twins.next(), distances[rank], 1, Double.NaN));
      }
    }
    neighbours.sort(Comparator.comparingDouble(Explanation.Neighbour::distance));
    return neighbours;
  }
}
