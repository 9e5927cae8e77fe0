package lazymeta.gui;

import java.util.stream.IntStream;
import javax.swing.JTabbedPane;
import javax.swing.SwingUtilities;
import weka.gui.GenericObjectEditor;
import weka.gui.explorer.Explorer;

/**
 * Prints the usable tabs of an Explorer that starts as WEKA starts it, with the installed packages.
 */
public final class ExplorerTabs {
  private ExplorerTabs() {}

  /** Takes no arguments. */
  public static void main(String[] args) throws Exception {
    GenericObjectEditor.determineClasses();
    SwingUtilities.invokeAndWait(() -> {
      JTabbedPane tabs = new Explorer().getTabbedPane();
      IntStream.range(0, tabs.getTabCount())
          .filter(tabs::isEnabledAt)
          .forEach(tab -> System.out.println(tabs.getTitleAt(tab)));
    });
    System.exit(0);
  }
}
