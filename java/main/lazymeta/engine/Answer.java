package lazymeta.engine;

import lazymeta.kernel.LocalSet;

/** What one member's local model made of one query. */
public final class Answer {
  final LocalSet set;

  /** Why the learner gave no distribution, or null. */
  final Exception failure;

  private final double[] distribution;

  Answer(LocalSet set, double[] distribution, Exception failure) {
    this.set = set;
    this.distribution = distribution;
    this.failure = failure;
  }

  /** The number of selected rows. */
  public int selected() {
    return set.selected();
  }

  /** Null where nothing was selected or the learner failed. The eager model then answers. */
  public double[] distribution() {
    return distribution;
  }
}
