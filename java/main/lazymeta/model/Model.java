package lazymeta.model;

import java.io.IOException;
import lazymeta.format.RecordOutput;
import lazymeta.work.Reporter;
import weka.core.Instance;
import weka.core.Instances;

/** A built classifier. It predicts from any number of threads, and reading it changes nothing. */
public interface Model extends Explainable {
  /** Predicts one query on the caller's thread. */
  double[] predict(Instance query, Reporter reporter) throws Exception;

  /** Predicts all queries on the workers. */
  double[][] predict(Instances queries, Reporter reporter) throws Exception;

  /** Adds a training row, or refuses it and changes nothing. No query runs meanwhile. */
  void add(Instance row) throws Exception;

  /** Fits and tunes again, as a new build on all rows so far would. */
  void refit(Reporter reporter) throws Exception;

  /** The lines of the classifier's text that tell how it predicts. */
  String describe();

  /** What a saved record holds of any model. */
  Basis basis() throws IOException;

  /** Writes its kind, and then what it has beyond its {@link #basis}. */
  void write(RecordOutput out) throws IOException;
}
