package lazymeta.model;

import java.io.IOException;
import java.util.List;
import lazymeta.core.Columns;
import lazymeta.core.Explainer;
import lazymeta.data.TrainingSet;
import lazymeta.local.LocalLearner;
import lazymeta.work.Threads;
import weka.core.Instance;

/** A model whose answers come from one of WEKA's learners. */
public abstract class LearnerModel implements Explainable {
  /** Its rows and base learner. */
  protected final LocalLearner local;

  private final Object explainerLock = new Object();
  private volatile Explainer explainer;

  /** Takes its rows and base learner. */
  protected LearnerModel(LocalLearner local) {
    this.local = local;
  }

  /** Its rows and base learner. */
  public final LocalLearner local() {
    return local;
  }

  /** What a saved record holds of any model. */
  public final Basis basis() throws IOException {
    return new Basis(local.training(), local.learner().copy(), local.metric(), local.seed());
  }

  @Override
  public final TrainingSet training() {
    return local.training();
  }

  @Override
  public final Threads threads() {
    return local.threads();
  }

  @Override
  public final Explainer explainer() throws Exception {
    synchronized (explainerLock) {
      if (explainer == null) {
        explainer = local.explainer(new ModelProbes(this));
      }
      return explainer;
    }
  }

  @Override
  public final Columns.HeldOut heldOut(int folds, double hidden, int rows)
      throws InterruptedException {
    return local.heldOut(folds, hidden, rows);
  }

  /** To be called when its answers change. */
  protected final void forgetExplainer() {
    explainer = null;
  }

  @Override
  public final double[] plane(List<Instance> rows, int basis) throws InterruptedException {
    return local.plane(rows, basis);
  }
}
