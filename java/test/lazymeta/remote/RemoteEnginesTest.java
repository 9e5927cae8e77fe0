package lazymeta.remote;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.swing.DefaultListModel;
import lazymeta.Jvm;
import lazymeta.bench.Data;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.Version;
import weka.experiment.ClassifierSplitEvaluator;
import weka.experiment.CrossValidationResultProducer;
import weka.experiment.Experiment;
import weka.experiment.InstancesResultListener;
import weka.experiment.RemoteExperiment;

/** The Experimenter over two engine processes, each with the package installed. */
@Timeout(600)
class RemoteEnginesTest {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int RUNS = 2;
  private static final int FOLDS = 3;

  /** Each engine resolves these in its own working folder. */
  private static final Path DATA = Path.of("data", "glass.arff");

  private static final Path RESULTS = Path.of("results", "run.arff");

  @TempDir private Path folder;
  private final List<Engine> engines = new ArrayList<>();

  @AfterEach
  void stopEngines() throws InterruptedException {
    for (Engine engine : engines) {
      engine.process.destroyForcibly().waitFor();
    }
  }

  @Test
  void enginesGetTheLocalResults() throws Exception {
    assumeFalse(new Version().isOlder("3.8.7"), "Older engines need a SecurityManager.");
    engines.add(new Engine(folder.resolve("first")));
    engines.add(new Engine(folder.resolve("second")));
    Path localResults = folder.resolve("local.arff");
    Experiment local = experiment(glassWithDates(folder), localResults);
    local.initialize();
    local.runExperiment(false);
    local.postProcess();
    Instances expected = Data.read(localResults);
    assertEquals(RUNS * FOLDS, expected.size());

    RemoteExperiment remote = new RemoteExperiment(experiment(DATA, RESULTS));
    remote.setSplitByDataSet(false);
    for (Engine engine : engines) {
      remote.addRemoteHost(engine.awaitAddress());
    }
    String log = runToItsEnd(remote);
    assertTrue(log.contains("2 runs completed successfully. 0 failures"), () -> log + engines);

    // Runs are handed out in the order of the hosts.
    for (int run = 0; run < RUNS; run++) {
      Instances actual = Data.read(engines.get(run).home.resolve(RESULTS));
      assertSameScores(new Instances(expected, run * FOLDS, FOLDS), actual);
    }
  }

  private static Path glassWithDates(Path parent) throws Exception {
    Instances data = Data.paper("glass");
    data.insertAttributeAt(new Attribute("made", "yyyy-MM-dd"), 0);
    for (int row = 0; row < data.size(); row++) {
      data.get(row).setValue(0, TimeUnit.DAYS.toMillis(row % 7));
    }
    return Files.writeString(parent.resolve(DATA.getFileName()), data.toString());
  }

  private static void assertSameScores(Instances expected, Instances actual) {
    for (String name :
        List.of("Percent_correct", "Root_mean_squared_error", "measureMeanLocalSetSize")) {
      Attribute score = expected.attribute(name);
      assertTrue(expected.meanOrMode(score) > 0, name);
      assertArrayEquals(
          expected.attributeToDoubleArray(score.index()),
          actual.attributeToDoubleArray(score.index()),
          name);
    }
  }

  private static Experiment experiment(Path data, Path results) throws Exception {
    ClassifierSplitEvaluator evaluator = new ClassifierSplitEvaluator();
    evaluator.setClassifier(Data.scheme("LazyMeta -W .bayes.NaiveBayes"));
    CrossValidationResultProducer producer = new CrossValidationResultProducer();
    producer.setSplitEvaluator(evaluator);
    producer.setNumFolds(FOLDS);
    InstancesResultListener listener = new InstancesResultListener();
    listener.setOutputFile(results.toFile());
    DefaultListModel<File> datasets = new DefaultListModel<>();
    datasets.addElement(data.toFile());

    Experiment experiment = new Experiment();
    experiment.setResultProducer(producer);
    experiment.setResultListener(listener);
    experiment.setDatasets(datasets);
    experiment.setRunUpper(RUNS);
    return experiment;
  }

  private static String runToItsEnd(RemoteExperiment experiment) throws Exception {
    StringBuffer log = new StringBuffer();
    CountDownLatch finished = new CountDownLatch(1);
    experiment.addRemoteExperimentListener(event -> {
      log.append(event.m_messageString).append('\n');
      if (event.m_experimentFinished) {
        finished.countDown();
      }
    });
    experiment.initialize();
    experiment.runExperiment();
    finished.await();
    return log.toString();
  }

  /** A process with its own working folder and {@code WEKA_HOME}. */
  private static final class Engine {
    private final Path home;
    private final Path log;
    private final int port;
    private final Process process;

    Engine(Path root) throws Exception {
      home = Files.createDirectories(root.resolve("engine"));
      log = root.resolve("engine.log");
      Files.createDirectories(home.resolve(RESULTS).getParent());
      Files.createDirectories(home.resolve(DATA).getParent());
      glassWithDates(home.resolve(DATA).getParent());
      Jvm jvm = Jvm.withPackage(root);
      Path launcher = copyLauncher();

      List<String> command = new ArrayList<>();
      command.addAll(
          List.of("-cp", launcher + File.pathSeparator + System.getProperty("lazymeta.test.weka")));
      command.add("-Djava.rmi.server.hostname=" + LOOPBACK);
      // The engine registers under its host's name, and falls back on localhost if it finds none.
      Path hosts = Files.writeString(home.resolve("hosts"), LOOPBACK + " localhost\n");
      command.add("-Djdk.net.hosts.file=" + hosts);
      try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getByName(LOOPBACK))) {
        port = free.getLocalPort();
      }
      command.addAll(List.of(LoopbackEngine.class.getName(), "-p", Integer.toString(port)));
      ProcessBuilder builder = jvm.process(command.toArray(new String[0])).directory(home.toFile());
      process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    }

    /** Alone in a folder, so that LazyMeta can come only from the installed package. */
    private Path copyLauncher() throws IOException {
      String name = LoopbackEngine.class.getName().replace('.', '/') + ".class";
      Path launcher = home.resolve("launcher");
      Files.createDirectories(launcher.resolve(name).getParent());
      try (InputStream code = LoopbackEngine.class.getResourceAsStream("/" + name)) {
        Files.copy(code, launcher.resolve(name));
      }
      return launcher;
    }

    String awaitAddress() throws Exception {
      while (!Files.readString(log).contains("RemoteEngine bound")) {
        assertTrue(process.isAlive(), this::toString);
        Thread.sleep(50);
      }
      return LOOPBACK + ":" + port;
    }

    @Override
    public String toString() {
      try {
        return Files.readString(log);
      } catch (IOException e) {
        return e.toString();
      }
    }
  }
}
