package lazymeta.gui;

import javax.swing.SwingUtilities;
import weka.gui.GenericObjectEditor;
import weka.gui.explorer.Explorer;

/** Prints the tabs of an Explorer that starts as WEKA starts it, with the installed packages. */
public final class ExplorerTabs {
  private ExplorerTabs() {}

  /** Takes no arguments. */
  public static void main(String[] args) throws Exception {
    GenericObjectEditor.determineClasses();
    SwingUtilities.invokeAndWait(
        () -> new Explorer().getPanels().forEach(tab -> System.out.println(tab.getTabTitle())));
    System.exit(0);
  }
}
