package lazymeta.workbench;

import java.util.function.Predicate;
import lazymeta.LazyClassifier;
import lazymeta.data.Groups;
import lazymeta.files.RowIds;
import lazymeta.model.Wrappers;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Attribute;
import weka.core.Instances;

/**
 * What a scheme learns from: data without its IDs, and without text unless a wrapper may convert
 * that.
 */
public final class Inputs {
  private final Classifier scheme;
  private final Instances rows;
  private final RowIds ids;

  /** The column {@code id} names the rows, unless that is empty. */
  public Inputs(Classifier given, Instances data, String id) throws Exception {
    scheme = AbstractClassifier.makeCopy(Subject.check(given, "The chosen scheme"));
    rows = new Instances(data);
    ids = RowIds.takeFrom(rows, id);
    if (Wrappers.of(scheme).isEmpty()) {
      String group = nameGroup(scheme, data);
      removeAll(rows, attribute -> attribute.isString() && !attribute.name().equals(group));
    }
  }

  /**
   * Changes a scheme's -group from a number to a name, and returns that. A number would go wrong
   * when columns are removed.
   */
  private static String nameGroup(Classifier scheme, Instances data) {
    if (!(scheme instanceof LazyClassifier) || ((LazyClassifier) scheme).getGroup().isEmpty()) {
      return "";
    }
    LazyClassifier lazy = (LazyClassifier) scheme;
    lazy.setGroup(data.attribute(Groups.find(lazy.getGroup(), data)).name());
    return lazy.getGroup();
  }

  /** Deletes some attributes, though never the class. */
  public static void removeAll(Instances data, Predicate<Attribute> unwanted) {
    for (int index = data.numAttributes() - 1; index >= 0; index--) {
      if (index != data.classIndex() && unwanted.test(data.attribute(index))) {
        data.deleteAttributeAt(index);
      }
    }
  }

  /** A copy of the scheme, which suits {@link #rows}. */
  public Classifier scheme() {
    return scheme;
  }

  /** All rows, with the attributes that are left. */
  public Instances rows() {
    return rows;
  }

  public RowIds ids() {
    return ids;
  }
}
