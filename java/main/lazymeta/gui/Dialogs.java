package lazymeta.gui;

import java.awt.Component;
import java.io.File;
import java.util.Optional;
import javax.swing.JFileChooser;
import javax.swing.JOptionPane;
import lazymeta.report.PlainText;

/** Asks for files. All dialogs remember the same folder. */
final class Dialogs {
  private static File folder = new File(System.getProperty("user.dir"));

  private Dialogs() {}

  static Optional<File> open(Component parent, String title) {
    JFileChooser chooser = new JFileChooser(folder);
    chooser.setDialogTitle(title);
    return chosen(chooser, chooser.showOpenDialog(parent));
  }

  /** Asks for a file to write, and for confirmation if it exists. */
  static Optional<File> save(Component parent, String suggestion) {
    JFileChooser chooser = new JFileChooser(folder);
    chooser.setSelectedFile(new File(folder, suggestion));
    return chosen(chooser, chooser.showSaveDialog(parent))
        .filter(file ->
            !file.exists()
                || JOptionPane.showConfirmDialog(
                        parent,
                        "Replace " + PlainText.line(file.getName()) + "?",
                        "Export",
                        JOptionPane.YES_NO_OPTION)
                    == JOptionPane.YES_OPTION);
  }

  private static Optional<File> chosen(JFileChooser chooser, int answer) {
    folder = chooser.getCurrentDirectory();
    return Optional.ofNullable(chooser.getSelectedFile())
        .filter(file -> answer == JFileChooser.APPROVE_OPTION);
  }
}
