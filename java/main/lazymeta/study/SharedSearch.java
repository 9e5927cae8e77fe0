package lazymeta.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import lazymeta.core.LocalSet;
import lazymeta.core.Neighbourhood;
import lazymeta.core.QueryRows;
import lazymeta.local.Answer;
import lazymeta.local.LocalLearner;
import lazymeta.local.Queries;
import lazymeta.model.Notices;
import lazymeta.model.PaperModel;
import lazymeta.model.Wrappers;
import lazymeta.tuning.Choice;
import lazymeta.work.Measures;
import lazymeta.work.Reporter;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instances;
import weka.core.Utils;

/**
 * Several LazyMetas on one training set. They measure distances in the same way, so each query's
 * distances are worked out once, for all their radii and base learners.
 */
final class SharedSearch implements AutoCloseable {
  /** One scheme, and what it answered. */
  static final class Entry {
    private final LazyMeta scheme;
    private final Neighbourhood neighbourhood;
    private final List<double[]> distributions = new ArrayList<>();
    private final Measures measures = new Measures();

    private Entry(LazyMeta scheme, Neighbourhood neighbourhood) {
      this.scheme = scheme;
      this.neighbourhood = neighbourhood;
    }

    LazyMeta scheme() {
      return scheme;
    }

    double[] distribution(int row) {
      return distributions.get(row);
    }

    Map<Statistic, Double> measures() {
      Map<Statistic, Double> values =
          new HashMap<>(
              Statistic.among(
                  Measures.NAMES, name -> measures.value(Measures.NAMES.indexOf(name))));
      values.put(Statistic.RADIUS, neighbourhood.radius());
      values.put(Statistic.K, (double) neighbourhood.k());
      return values;
    }
  }

  private final Instances training;
  private final Reporter reporter;
  private final Map<String, LocalLearner> learnersByName = new HashMap<>();
  private final Map<LocalLearner, List<Entry>> entries = new LinkedHashMap<>();

  SharedSearch(Instances training, Reporter reporter) {
    this.training = training;
    this.reporter = reporter;
  }

  /**
   * Builds the scheme, and tunes it if its extent is automatic. Schemes with the same base learner
   * share one eager model.
   */
  void add(LazyMeta scheme) throws Exception {
    String name = Utils.toCommandLine(scheme.getClassifier());
    if (!learnersByName.containsKey(name)) {
      Classifier untuned = new Extent(Extent.Kind.RADIUS, 0).applyTo(scheme);
      learnersByName.put(
          name,
          ((PaperModel) ((LazyMeta) Wrappers.build(untuned, training, reporter.log())).model())
              .local());
    }
    LocalLearner local = learnersByName.get(name);
    Neighbourhood chosen = Choice.of(local, scheme.neighbourhood(), reporter).neighbourhood();
    entries.computeIfAbsent(local, key -> new ArrayList<>()).add(new Entry(scheme, chosen));
  }

  /** Has every scheme answer the queries. */
  List<Entry> answer(Instances test) throws Exception {
    List<Entry> all = entries.values().stream().flatMap(List::stream).toList();
    if (all.isEmpty()) {
      return all;
    }
    List<Neighbourhood> distinct =
        all.stream().map(entry -> entry.neighbourhood).distinct().toList();
    LocalLearner searcher = entries.keySet().iterator().next();
    Queries queries = new Queries(searcher, QueryRows.of(test), searcher.members(distinct));
    for (int from = 0, to; from < test.size(); from = to) {
      to = Math.min(test.size(), from + Math.max(1, queries.largestChunk()));
      QueryRows inputs = queries.inputs(from, to);
      LocalSet[][] sets = queries.select(inputs, from);
      for (int query = 0; query < sets.length; query++) {
        LocalSet[] own = sets[query];
        for (LocalLearner local : entries.keySet()) {
          answer(local, inputs.one(query), entry -> own[distinct.indexOf(entry.neighbourhood)]);
        }
      }
    }
    return all;
  }

  private void answer(LocalLearner local, QueryRows query, Function<Entry, LocalSet> setOf)
      throws Exception {
    List<Entry> own = entries.get(local);
    Answer[] answers = local.answers(query, own.stream().map(setOf).toArray(LocalSet[]::new), true);
    for (int place = 0; place < answers.length; place++) {
      Entry entry = own.get(place);
      entry.distributions.add(new Notices(local, entry.measures, reporter).noted(answers[place]));
    }
  }

  @Override
  public void close() {
    entries.keySet().forEach(LocalLearner::unload);
  }
}
