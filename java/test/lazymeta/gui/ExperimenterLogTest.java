package lazymeta.gui;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.awt.Component;
import java.awt.Container;
import java.awt.GraphicsEnvironment;
import java.io.File;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.swing.DefaultListModel;
import javax.swing.JButton;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import lazymeta.bench.Data;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import weka.classifiers.Classifier;
import weka.experiment.ClassifierSplitEvaluator;
import weka.experiment.Experiment;
import weka.experiment.InstancesResultListener;
import weka.experiment.RandomSplitResultProducer;
import weka.gui.experiment.RunPanel;

/** Notices reach the Run tab of WEKA's Experimenter. */
@Timeout(60)
class ExperimenterLogTest {
  private static <T> Stream<T> within(Component top, Class<T> type) {
    Stream<T> below =
        Stream.of(((Container) top).getComponents()).flatMap(child -> within(child, type));
    return type.isInstance(top) ? Stream.concat(Stream.of(type.cast(top)), below) : below;
  }

  @Test
  void aRadiusThatSelectsNothingIsLogged(@TempDir Path folder) throws Exception {
    assumeFalse(GraphicsEnvironment.isHeadless());
    ClassifierSplitEvaluator evaluator = new ClassifierSplitEvaluator();
    evaluator.setClassifier(Data.scheme("LazyMeta -R 0.001"));
    RandomSplitResultProducer producer = new RandomSplitResultProducer();
    producer.setSplitEvaluator(evaluator);
    InstancesResultListener results = new InstancesResultListener();
    results.setOutputFile(folder.resolve("results.arff").toFile());
    Experiment experiment = new Experiment();
    experiment.setResultProducer(producer);
    experiment.setResultListener(results);
    experiment.setRunUpper(1);
    experiment.setPropertyArray(new Classifier[0]);
    DefaultListModel<File> files = new DefaultListModel<>();
    files.addElement(new File("datasets/glass.arff"));
    experiment.setDatasets(files);
    RunPanel tab = new RunPanel(experiment);
    SwingUtilities.invokeAndWait(
        within(tab, JButton.class)
                .filter(button -> "Start".equals(button.getText()))
                .findFirst()
                .orElseThrow()
            ::doClick);
    JTextArea log = within(tab, JTextArea.class).findFirst().orElseThrow();
    while (!log.getText().contains("Finished")) {
      Thread.sleep(20);
    }
    assertTrue(log.getText().contains("LazyMeta: radius 0.001 selects no row"), log::getText);
  }
}
