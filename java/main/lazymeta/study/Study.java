package lazymeta.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import lazymeta.report.PlainText;
import lazymeta.work.Reporter;
import lazymeta.workbench.Inputs;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyMeta;

/**
 * A table of results, each compared with the first in its row. A row is a learner on a data set,
 * eager and at each extent, as in the paper. Or it is a data set, with some whole schemes.
 */
public final class Study {
  /** Results on one data set that are compared with each other. */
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

    /** The name of the learner; empty for whole schemes. */
    public String learner() {
      return learner;
    }

    /** The results of the learner on its own, or of the first scheme. */
    public Results eager() {
      return results.get(0);
    }

    /** The results at one of the study's extents. */
    public Results lazy(int extent) {
      return results.get(1 + extent);
    }

    /** The results in each column. */
    List<Results> all() {
      return results;
    }
  }

  private final Protocol protocol;
  private final List<Extent> extents;
  private final List<String> learners;
  private final List<String> columns = new ArrayList<>();

  /** For each learner in turn, the scheme of each column. */
  private final List<Classifier> schemes = new ArrayList<>();

  private final List<Row> rows = new ArrayList<>();
  private final Reporter reporter = new Reporter("LazyStudy");
  private boolean hasGroups;

  /** Compares whole schemes, which are keyed by name. */
  public Study(Map<String, Classifier> whole, Protocol protocol) {
    this.protocol = protocol;
    extents = List.of();
    learners = List.of("");
    columns.addAll(whole.keySet());
    schemes.addAll(whole.values());
  }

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
    columns.add("eager");
    extents.forEach(extent -> columns.add(extent.toString()));
    for (Classifier learner : learners.values()) {
      schemes.add(learner);
      for (Extent extent : extents) {
        LazyMeta scheme = (LazyMeta) extent.applyTo(lazy);
        scheme.setClassifier(learner);
        schemes.add(scheme);
      }
    }
  }

  /** Whether it compares whole schemes, and not radii or values of k. */
  public boolean isOfSchemes() {
    return extents.isEmpty();
  }

  /**
   * Refuses data that does not suit the folds or LazyMeta, so that this shows before a long run.
   */
  public void check(StudyData set) throws Exception {
    protocol.check(set.rows);
    if (set.hasGroups()) {
      set.foldsOfGroups(protocol.folds(), protocol.firstRun());
    }
    for (int place = 0; place < schemes.size(); place++) {
      Classifier scheme = set.told(schemes.get(place));
      if (!isOfSchemes() && place % columns.size() == 1) {
        new Extent(Extent.Kind.RADIUS, 0).applyTo(scheme).buildClassifier(set.rows);
      } else if (isOfSchemes() && set.hasText() && !Inputs.takesText(scheme)) {
        String notice =
            columns.get(place)
                + " takes no text, and goes without that of "
                + set.rows.relationName()
                + ".";
        reporter.once(notice, () -> PlainText.line(notice));
      }
    }
  }

  /** Cross-validates all schemes, and tells {@code next} of each data set as it begins. */
  public void run(List<StudyData> sets, Journal journal, int slots, Consumer<String> next)
      throws Exception {
    CrossValidation validation =
        new CrossValidation(protocol, journal, reporter, slots, isOfSchemes());
    if (isOfSchemes()) {
      // Capabilities do not tell of all that makes a scheme fail.
      for (StudyData set : sets) {
        validation.begin(set, schemes);
      }
    }
    for (StudyData set : sets) {
      String name = set.rows.relationName();
      next.accept("Data set " + (sets.indexOf(set) + 1) + " of " + sets.size() + ": " + name);
      hasGroups |= set.hasGroups();
      List<Results> results = validation.run(set, schemes, share -> {});
      int width = columns.size();
      for (int learner = 0; learner < learners.size(); learner++) {
        rows.add(
            new Row(
                name,
                learners.get(learner),
                results.subList(learner * width, (learner + 1) * width)));
      }
    }
  }

  /** By data set, and then by learner. */
  public List<Row> rows() {
    return rows;
  }

  List<Extent> extents() {
    return extents;
  }

  /** The name of each of a row's results. */
  List<String> columns() {
    return columns;
  }

  /** How it cross-validated, in words. */
  String design() {
    return protocol + (hasGroups ? " by group" : "");
  }

  Protocol protocol() {
    return protocol;
  }
}
