package lazymeta.study;

import java.util.Arrays;
import java.util.Collections;
import lazymeta.core.Dataset;
import lazymeta.core.Settings;
import lazymeta.files.TrainingFile;
import lazymeta.workbench.Inputs;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Instances;

/** A data set with its groups, and what each scheme may see of it. */
public final class StudyData {
  final Instances rows;
  final String group;

  /** {@code group} is the name of an attribute, or empty. The relation name labels the results. */
  public StudyData(Instances rows, String group) {
    this.rows = rows;
    this.group = group;
  }

  /** All rows, with the group. */
  public Instances rows() {
    return rows;
  }

  boolean hasGroups() {
    return !group.isEmpty();
  }

  boolean hasText() {
    return Collections.list(rows.enumerateAttributes()).stream()
        .anyMatch(each -> each.isString() && !each.name().equals(group));
  }

  /** A copy of the scheme. If it validates on its training rows, it is told the group. */
  Classifier told(Classifier scheme) throws Exception {
    Classifier copy = AbstractClassifier.makeCopy(scheme);
    if (hasGroups()) {
      Inputs.grouped(copy).ifPresent(lazy -> lazy.setGroup(group));
    }
    return copy;
  }

  /** A copy of some rows, without a group or text that a scheme from {@link #told} cannot take. */
  Instances seenBy(Classifier scheme, Instances some) throws Exception {
    String own = Inputs.groupOf(scheme);
    boolean takesText = Inputs.takesText(scheme);
    return TrainingFile.without(
        some,
        each ->
            !each.name().equals(own)
                && (each.name().equals(group) || each.isString() && !takesText));
  }

  /**
   * The places of the rows in each of so many stratified folds of whole groups. A row that cannot
   * be scored is in none.
   */
  int[][] foldsOfGroups(int folds, int seed) throws Exception {
    int column = rows.attribute(group).index();
    double[] values = Protocol.scorable(rows).mapToDouble(row -> row.value(column)).toArray();
    long groups =
        Arrays.stream(values).filter(Double::isNaN).count()
            + Arrays.stream(values).filter(each -> !Double.isNaN(each)).distinct().count();
    if (groups < folds) {
      throw new IllegalArgumentException(
          String.format(
              "'%s' has too few groups for %d folds: %d. Give %s.",
              group, folds, groups, groups > 1 ? "fewer folds with -x" : "another -group"));
    }
    // Without the other attributes, no two groups are joined because they have an equal row.
    Instances classes = TrainingFile.without(rows, each -> true);
    Dataset dataset =
        Dataset.of(
            classes,
            rows.attributeToDoubleArray(column),
            Settings.forBlend(classes, classes::attribute, 1),
            row -> "Row " + (row + 1));
    int[][] hidden = dataset.heldOut(folds, 1, 0, seed).hidden;
    dataset.free();
    if (hidden.length < folds) {
      throw new IllegalArgumentException(values.length + " rows are too few for folds of groups.");
    }
    return hidden;
  }
}
