package lazymeta.bench;

import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;

/** The paper's method in plain Java, on one thread: the reference for tests and benchmarks. */
public final class PlainLazyMeta extends AbstractClassifier {
  private static final long serialVersionUID = 1L;

  private final AbstractClassifier learner;
  private final double radius;
  private transient Instances rows;
  private transient PlainSelection selection;
  private transient Classifier complete;

  /** The method with scaling, and seed 1. */
  public PlainLazyMeta(AbstractClassifier learner, double radius) {
    this.learner = learner;
    this.radius = radius;
  }

  @Override
  public void buildClassifier(Instances data) {
    rows = new Instances(data);
    rows.removeIf(row -> row.classIsMissing() || row.weight() == 0);
    selection = new PlainSelection(rows);
    complete = null;
  }

  @Override
  public double[] distributionForInstance(Instance query) throws Exception {
    int[] selected = selection.select(query, radius, 1);
    if (selected.length > 0) {
      Instances local = new Instances(rows, selected.length);
      for (int row : selected) {
        local.add(rows.get(row));
      }
      learner.buildClassifier(local);
      return learner.distributionForInstance(query);
    }
    if (complete == null) {
      complete = makeCopy(learner);
      complete.buildClassifier(rows);
    }
    return complete.distributionForInstance(query);
  }
}
