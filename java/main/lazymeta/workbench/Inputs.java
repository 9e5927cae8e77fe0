package lazymeta.workbench;

import java.util.Map;
import java.util.Optional;
import lazymeta.LazyClassifier;
import lazymeta.data.Groups;
import lazymeta.files.RowIds;
import lazymeta.files.TrainingFile;
import lazymeta.model.Wrappers;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.meta.FilteredClassifier;
import weka.core.Capabilities.Capability;
import weka.core.Instances;

/** What a scheme learns from: data without its IDs, and without text that it cannot take. */
public final class Inputs {
  private final Classifier scheme;
  private final Instances rows;
  private final RowIds ids;
  private Map<String, String> leftOut = Map.of();

  /** The rows of a training file. */
  public Inputs(Classifier given, TrainingFile file) throws Exception {
    this(given, file.rows(), file.id());
    leftOut = file.leftOut();
  }

  /**
   * The column {@code id} names the rows, unless that is empty. If it repeats, it is also the group
   * of a scheme that takes one and has none.
   */
  public Inputs(Classifier given, Instances data, String id) throws Exception {
    scheme = AbstractClassifier.makeCopy(Subject.check(given, "The chosen scheme"));
    ids = RowIds.of(data, id);
    if (!groupOf(scheme).isEmpty()) {
      // A number would go wrong when columns are removed.
      setGroup(scheme, data.attribute(Groups.find(groupOf(scheme), data)).name());
    } else if (ids.repeat() && grouped(scheme).isPresent()) {
      setGroup(scheme, ids.name());
    }
    String group = groupOf(scheme);
    boolean takesText = takesText(scheme);
    rows =
        TrainingFile.without(
            data,
            attribute ->
                !attribute.name().equals(group)
                    && (attribute.isString() && !takesText
                        || !ids.areNumbers() && attribute.name().equals(ids.name())));
  }

  private static boolean hasFilter(Classifier scheme) {
    return Wrappers.of(scheme).stream().anyMatch(FilteredClassifier.class::isInstance);
  }

  /** The scheme that takes a group among the user's columns. A filter would change them. */
  public static Optional<LazyClassifier> grouped(Classifier scheme) {
    return Optional.of(Wrappers.innermost(scheme))
        .filter(inner -> inner instanceof LazyClassifier && !hasFilter(scheme))
        .map(LazyClassifier.class::cast);
  }

  /** The column that a scheme takes as its group, or nothing. */
  public static String groupOf(Classifier scheme) {
    return grouped(scheme).map(LazyClassifier::getGroup).orElse("");
  }

  /** Gives a scheme its group, and refuses one that takes none. */
  public static void setGroup(Classifier scheme, String column) {
    grouped(scheme)
        .orElseThrow(() ->
            new IllegalArgumentException(
                "Only LazyBlend and LazyMeta, without a filter, take a group: drop -group."))
        .setGroup(column);
  }

  /** Whether a scheme learns from string attributes, or has a filter that may convert them. */
  public static boolean takesText(Classifier scheme) throws Exception {
    Classifier inner = AbstractClassifier.makeCopy(Wrappers.innermost(scheme));
    // With a group, a scheme accepts a string just for that.
    grouped(inner).ifPresent(lazy -> lazy.setGroup(""));
    return hasFilter(scheme) || inner.getCapabilities().handles(Capability.STRING_ATTRIBUTES);
  }

  /** A copy of the scheme, which suits {@link #rows}. */
  public Classifier scheme() {
    return scheme;
  }

  /** All rows, with the attributes that are left. */
  public Instances rows() {
    return rows;
  }

  /** {@link TrainingFile#leftOut}, if the rows are a file's. */
  public Map<String, String> leftOut() {
    return leftOut;
  }

  public RowIds ids() {
    return ids;
  }
}
