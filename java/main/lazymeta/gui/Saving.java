package lazymeta.gui;

import java.awt.GridLayout;
import java.io.File;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JPanel;
import lazymeta.files.WholeFile;
import lazymeta.render.Report;
import lazymeta.report.PlainText;
import lazymeta.work.Reporter;
import lazymeta.workbench.Review;
import lazymeta.workbench.SavedModel;
import lazymeta.workbench.Tally;
import lazymeta.workbench.Workbench;

/** The buttons that save the model and its report. */
final class Saving extends JPanel {
  private static final long serialVersionUID = 1L;

  private final JButton model =
      Widgets.button(
          "Save model...",
          "Saves the model for this tab, LazyPredict or Classify",
          () -> Dialogs.save(this, "lazy.model").ifPresent(this::saveModel));
  private final JButton report =
      Widgets.button(
          "Save report...",
          "Writes one HTML page on the model, and on the new rows if some are listed",
          () -> Dialogs.save(this, "report.html").ifPresent(this::saveReport));
  private final Jobs jobs;
  private final transient Consumer<String> onFailure;
  private transient Workbench bench;
  private transient Tally newRows;
  private transient List<String> sources;

  Saving(Jobs jobs, Consumer<String> onFailure) {
    super(new GridLayout(1, 2, 5, 0));
    this.jobs = jobs;
    this.onFailure = onFailure;
    add(model);
    add(report);
    offerModel(null);
  }

  /** Null for none. */
  void offerModel(Workbench built) {
    bench = built;
    sources = List.of();
    model.setEnabled(built != null);
    report.setEnabled(false);
  }

  /** {@code files} are those that a report must not replace. */
  void offerReport(Tally listed, List<String> files) {
    newRows = listed;
    sources = files;
    report.setEnabled(true);
  }

  void saveModel(File file) {
    SavedModel saved = bench.model();
    save(Jobs.Kind.SAVE, file, job -> saved::writeTo);
  }

  void saveReport(File file) {
    Workbench built = bench;
    Tally rows = newRows;
    save(
        Jobs.Kind.REPORT,
        file,
        job -> {
          Reporter reporter = new Reporter("Lazy");
          reporter.setLog(job);
          Review review = new Review(built.model(), rows, rows.validation(), reporter);
          return out -> out.write(new Report(review, built.leftOut(), List.of()).toBytes());
        });
  }

  private void save(Jobs.Kind kind, File file, Job.Work<WholeFile.Content> content) {
    List<String> inputs = sources;
    jobs.start(
        kind,
        job -> {
          WholeFile.checkTargets(inputs, file.getPath());
          WholeFile.write(file.getPath(), content.run(job));
          job.logMessage("Lazy: wrote " + PlainText.line(file.getPath()));
          return file;
        },
        written -> {},
        onFailure);
  }
}
