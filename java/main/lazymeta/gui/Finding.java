package lazymeta.gui;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import lazymeta.engine.Explanation.Part;
import lazymeta.render.ExplanationText;
import lazymeta.workbench.ExplainedRow;
import weka.classifiers.Classifier;
import weka.core.Drawable;
import weka.gui.Logger;
import weka.gui.treevisualizer.Node;
import weka.gui.treevisualizer.TreeBuild;

/** One member's part in an explanation, with all that is too slow to make on the event thread. */
final class Finding {
  /** WEKA lays out a tree on the event thread, and nobody could read a larger one. */
  private static final int MOST_NODES = 300;

  final ExplainedRow row;
  final Part part;
  final String modelText;

  /** Null unless the model is a tree that can be drawn. */
  final Node tree;

  private Finding(ExplainedRow row, Part part, Logger log) {
    this.row = row;
    this.part = part;
    modelText = ExplanationText.model(part);
    tree = treeOf(part.model(), log);
  }

  static List<Finding> allOf(ExplainedRow row, Logger log) {
    // This may train the eager learner.
    row.explanation().eagerDistribution();
    List<Finding> findings = new ArrayList<>();
    row.explanation().parts().forEach(part -> findings.add(new Finding(row, part, log)));
    return findings;
  }

  private static Node treeOf(Classifier model, Logger log) {
    if (!(model instanceof Drawable drawable) || drawable.graphType() != Drawable.TREE) {
      return null;
    }
    try {
      Node top = new TreeBuild().create(new StringReader(drawable.graph()));
      return Node.getCount(top, 0) <= MOST_NODES ? top : null;
    } catch (Exception e) {
      log.logMessage("Lazy: the model is shown as text, as WEKA cannot draw it: " + e);
      return null;
    }
  }
}
