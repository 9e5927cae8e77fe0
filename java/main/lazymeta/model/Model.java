package lazymeta.model;

import java.io.IOException;
import lazymeta.format.RecordOutput;
import lazymeta.work.Reporter;
import weka.core.Instance;
import weka.core.Instances;

/** A built classifier. It predicts from any number of threads, and reading it changes nothing. */
public interface Model extends Explainable {
  /**
   * Refit when the rows have grown by this factor. Refitting after every update would cost far too
   * much.
   */
  double GROWTH_BEFORE_REFIT = 1.5;

  /** Predicts one query on the caller's thread. */
  double[] predict(Instance query, Reporter reporter) throws Exception;

  /** Predicts all queries on the workers. */
  double[][] predict(Instances queries, Reporter reporter) throws Exception;

  /** Adds a training row, or refuses it and changes nothing. No query runs meanwhile. */
  void add(Instance row) throws InterruptedException;

  /** Fits and tunes again, as a new build on all rows so far would. */
  void refit(Reporter reporter) throws Exception;

  /** The lines of the classifier's text that tell how it predicts. */
  String describe();

  /** Writes its kind, and then what it has beyond its {@link #local} learner. */
  void write(RecordOutput out) throws IOException;
}
