package lazymeta.gui;

import java.awt.Dimension;
import java.awt.Graphics;
import weka.gui.treevisualizer.Node;
import weka.gui.treevisualizer.PlaceNode2;
import weka.gui.treevisualizer.TreeVisualizer;

/** WEKA's tree view, which is fitted to the panel again whenever that is resized. */
final class FittingTree extends TreeVisualizer {
  private static final long serialVersionUID = 1L;

  private Dimension fitted;

  FittingTree(Node top) {
    super(null, top, new PlaceNode2());
  }

  @Override
  public void paintComponent(Graphics graphics) {
    if (!getSize().equals(fitted)) {
      fitted = getSize();
      fitToScreen();
      // WEKA's first painting after a fit still uses the old places of the nodes.
      super.paintComponent(graphics);
    }
    super.paintComponent(graphics);
  }
}
