package lazymeta.local;

import lazymeta.core.Dataset;
import lazymeta.core.Neighbourhood;

/**
 * One way to choose a query's local set: a dataset to search, and a neighbourhood to select in it.
 */
public final class Member {
  private final Dataset dataset;
  private final Neighbourhood neighbourhood;

  /** The dataset holds the training rows, in any space. */
  public Member(Dataset dataset, Neighbourhood neighbourhood) {
    this.dataset = dataset;
    this.neighbourhood = neighbourhood;
  }

  /** Where it searches. */
  public Dataset dataset() {
    return dataset;
  }

  /** Which rows it selects. */
  public Neighbourhood neighbourhood() {
    return neighbourhood;
  }
}
