package lazymeta.gui;

import weka.classifiers.Classifier;
import weka.core.Instances;

/** What the user has chosen in the tab. Jobs read it, so it is replaced and never changed. */
final class Setup {
  /** The chosen scheme, which is not built. */
  final Classifier scheme;

  /** The Explorer's data, with the chosen class. */
  final Instances data;

  /** The name of the column that names the rows, or empty. */
  final String id;

  Setup(Classifier scheme, Instances data, String id) {
    this.scheme = scheme;
    this.data = data;
    this.id = id;
  }
}
