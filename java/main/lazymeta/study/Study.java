package lazymeta.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lazymeta.work.Reporter;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instances;

/** The paper's experiment: each learner on each data set, eager and at each extent. */
public final class Study {
  /** One learner's results on one data set. */
  public static final class Row {
    private final String data;
    private final String learner;
    private final List<Results> results;

    private Row(String data, String learner, List<Results> results) {
      this.data = data;
      this.learner = learner;
      this.results = results;
    }

    /** The name of the data set. */
    public String data() {
      return data;
    }

    /** The name of the learner. */
    public String learner() {
      return learner;
    }

    /** The results of the learner on its own. */
    public Results eager() {
      return results.get(0);
    }

    /** The results at one of the study's extents. */
    public Results lazy(int extent) {
      return results.get(1 + extent);
    }

    /** The eager results, and then the lazy ones. */
    List<Results> all() {
      return results;
    }
  }

  private final Protocol protocol;
  private final List<Extent> extents;
  private final List<String> learners;

  /** For each learner in turn: itself, and then LazyMeta around it at each extent. */
  private final List<Classifier> schemes = new ArrayList<>();

  private final List<Row> rows = new ArrayList<>();

  /**
   * {@code lazy} supplies all options but the extent and the base learner. {@code learners} are
   * keyed by name.
   */
  public Study(
      LazyMeta lazy, Map<String, Classifier> learners, List<Extent> extents, Protocol protocol)
      throws Exception {
    this.protocol = protocol;
    this.extents = List.copyOf(extents);
    this.learners = List.copyOf(learners.keySet());
    for (Classifier learner : learners.values()) {
      schemes.add(learner);
      for (Extent extent : extents) {
        LazyMeta scheme = (LazyMeta) extent.applyTo(lazy);
        scheme.setClassifier(learner);
        schemes.add(scheme);
      }
    }
  }

  /** Refuses data that some scheme cannot take, so that this shows before a long run. */
  public void check(Instances data) throws Exception {
    protocol.check(data);
    for (int first = 1; first < schemes.size(); first += 1 + extents.size()) {
      new Extent(Extent.Kind.RADIUS, 0).applyTo(schemes.get(first)).buildClassifier(data);
    }
  }

  /** Cross-validates all schemes on one more data set. Its relation name labels the results. */
  public void run(Instances data, Journal journal, int slots) throws Exception {
    List<Results> results =
        new CrossValidation(protocol, journal, new Reporter("LazyStudy"), slots)
            .run(data, schemes, share -> {});
    int width = 1 + extents.size();
    for (int learner = 0; learner < learners.size(); learner++) {
      rows.add(
          new Row(
              data.relationName(),
              learners.get(learner),
              results.subList(learner * width, (learner + 1) * width)));
    }
  }

  /** By data set, and then by learner. */
  public List<Row> rows() {
    return rows;
  }

  List<Extent> extents() {
    return extents;
  }

  Protocol protocol() {
    return protocol;
  }
}
