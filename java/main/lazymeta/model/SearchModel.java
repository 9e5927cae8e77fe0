package lazymeta.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import lazymeta.core.Metric;
import lazymeta.core.QueryRows;
import lazymeta.data.Groups;
import lazymeta.data.RowKey;
import lazymeta.engine.Explanation;
import lazymeta.engine.Outline;
import lazymeta.local.Cases;
import lazymeta.local.FixedAnswer;
import lazymeta.local.LocalLearner;
import lazymeta.work.Reporter;
import lazymeta.work.Workers;
import weka.classifiers.Classifier;
import weka.classifiers.lazy.IBk;
import weka.classifiers.lazy.LWL;
import weka.classifiers.rules.ZeroR;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.neighboursearch.NearestNeighbourSearch;

/** Makes IBk or LWL explainable, by showing the rows that its neighbour search finds. */
public final class SearchModel extends LearnerModel {
  private final Classifier classifier;
  private final NearestNeighbourSearch search;
  private final int k;

  /**
   * The training rows' indices, by their values. The search returns copies, so values are all that
   * identify a row.
   */
  private final Map<Object, List<Integer>> places = new HashMap<>();

  /**
   * For each training row, the search's own object. Null if the row has dropped out of IBk's
   * window.
   */
  private final Instance[] searched;

  private SearchModel(Classifier classifier, NearestNeighbourSearch search, int k, Instances given)
      throws Exception {
    super(
        LocalLearner.of(
            given != null ? given : search.getInstances(),
            Groups.NONE,
            new ZeroR(),
            Metric.SCALED,
            1));
    this.classifier = classifier;
    this.search = search;
    Instances rows = local.training().rows();
    this.k = k > 0 ? k : Math.max(1, rows.size());
    IntStream.range(0, rows.size())
        .forEach(row ->
            places
                .computeIfAbsent(RowKey.withClass(rows.get(row)), key -> new ArrayList<>())
                .add(row));
    searched = new Instance[rows.size()];
    Map<Object, Iterator<Integer>> unused = new HashMap<>();
    for (Instance row : search.getInstances()) {
      Iterator<Integer> twins =
          unused.computeIfAbsent(
              RowKey.withClass(row), key -> places.getOrDefault(key, List.of()).iterator());
      if (twins.hasNext()) {
        searched[twins.next()] = row;
      }
    }
  }

  /** Whether the scheme is IBk or LWL. */
  public static boolean takes(Classifier scheme) {
    return scheme instanceof IBk || scheme instanceof LWL;
  }

  /**
   * Wraps a built IBk or LWL. {@code given} is its training data, with the user's row numbers, or
   * null.
   */
  public static SearchModel of(Classifier built, Instances given) throws Exception {
    if (built instanceof IBk ibk) {
      return new SearchModel(ibk, ibk.getNearestNeighbourSearchAlgorithm(), ibk.getKNN(), given);
    }
    LWL lwl = (LWL) built;
    return new SearchModel(lwl, lwl.getNearestNeighbourSearchAlgorithm(), lwl.getKNN(), given);
  }

  @Override
  public void prepare(Reporter reporter) {
    // Each query widens the search's ranges, so their order must not depend on threads.
    local.threads().setSlots(1);
  }

  @Override
  public List<Outline> outline(QueryRows queries, double confidence) throws Exception {
    return ask(
        queries,
        (query, row) ->
            new Outline(
                classifier.distributionForInstance(row),
                neighbours(query, row).stream().limit(Outline.CASES).toList()));
  }

  @Override
  public Explanation explain(QueryRows one, Reporter reporter) throws Exception {
    return ask(one, this::explanation).get(0);
  }

  private Explanation explanation(QueryRows query, Instance row) throws Exception {
    double[] distribution = classifier.distributionForInstance(row);
    Classifier model = new FixedAnswer(distribution, classifier.toString());
    Explanation.Evidence evidence =
        new Explanation.Evidence(neighbours(query, row), model, true, null, Double.NaN);
    return new Cases(local, query)
        .of(
            distribution,
            List.of(new Explanation.Part("the nearest rows", 1, distribution, evidence)));
  }

  /** A computation on one query. {@code row} is the object to pass to the scheme. */
  private interface Question<T> {
    T about(QueryRows query, Instance row) throws Exception;
  }

  private <T> List<T> ask(QueryRows queries, Question<T> question) throws Exception {
    List<T> answers = new ArrayList<>();
    for (int index = 0; index < queries.size(); index++) {
      Workers.checkStop();
      answers.add(askOne(queries.one(index), question));
    }
    return answers;
  }

  /**
   * WEKA's searches leave out a row only if the query is that same object. So the training row is
   * given the query's values for the time of the call.
   */
  private synchronized <T> T askOne(QueryRows query, Question<T> question) throws Exception {
    Instance own = query.place(0) == QueryRows.NEW ? null : searched[query.place(0)];
    if (own == null) {
      return question.about(query, query.get(0));
    }
    Instance before = (Instance) own.copy();
    try {
      copyInputs(query.get(0), own);
      return question.about(query, own);
    } finally {
      copyInputs(before, own);
    }
  }

  private static void copyInputs(Instance from, Instance to) {
    for (Instance either : List.of(from, (Instance) to.copy())) {
      for (int position = 0; position < either.numValues(); position++) {
        int index = either.index(position);
        if (index != to.classIndex() && Double.compare(from.value(index), to.value(index)) != 0) {
          to.setValue(index, from.value(index));
        }
      }
    }
  }

  /** The neighbours, nearest first. IBk and LWL do not reveal their weights. */
  private List<Explanation.Neighbour> neighbours(QueryRows query, Instance row) throws Exception {
    // With -X, IBk chooses its k at the first query.
    Instances found =
        search.kNearestNeighbours(row, classifier instanceof IBk ibk ? ibk.getKNN() : k);
    double[] distances = search.getDistances();
    Cases finder = new Cases(local, query);
    Map<Object, Iterator<Integer>> unused = new HashMap<>();
    List<Explanation.Neighbour> neighbours = new ArrayList<>();
    for (int rank = 0; rank < found.size(); rank++) {
      Iterator<Integer> twins =
          unused.computeIfAbsent(
              RowKey.withClass(found.get(rank)),
              key ->
                  places.getOrDefault(key, List.of()).stream()
                      .filter(place -> place != query.place(0))
                      .iterator());
      if (twins.hasNext()) {
        neighbours.add(finder.neighbour(twins.next(), distances[rank], 1, Double.NaN));
      }
    }
    neighbours.sort(Comparator.comparingDouble(Explanation.Neighbour::distance));
    return neighbours;
  }
}
