package lazymeta.local;

import java.util.Optional;
import lazymeta.core.LocalSet;

/** One member's answer to one query. */
public final class Answer {
  /** Where an answer came from. Each source is the fallback for the one before it. */
  public enum Source {
    LOCAL_MODEL,
    EAGER_MODEL,
    /** The classes of the selected rows, or else of all rows. */
    CLASSES
  }

  private final LocalSet set;
  private final double[] distribution;
  private final Source source;
  private final Exception failure;

  Answer(LocalSet set, double[] distribution, Source source, Exception failure) {
    this.set = set;
    this.distribution = distribution;
    this.source = source;
    this.failure = failure;
  }

  /** The selected rows. */
  public LocalSet set() {
    return set;
  }

  /** Each label's probability, or the number. It is always finite. */
  public double[] distribution() {
    return distribution;
  }

  /** Where the answer came from. */
  public Source source() {
    return source;
  }

  /** Why the learner failed on the local set, if it did. */
  public Optional<Exception> failure() {
    return Optional.ofNullable(failure);
  }
}
