package lazymeta.bench;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.core.Instances;
import weka.experiment.CSVResultListener;
import weka.experiment.ClassifierSplitEvaluator;
import weka.experiment.CrossValidationResultProducer;

/** One 10-fold cross-validation through each of WEKA's front doors, beside LWL. */
final class InterfaceSpeed {
  private interface Door {
    void crossValidate(AbstractClassifier scheme, Path file) throws Exception;
  }

  private InterfaceSpeed() {}

  static void print() throws Exception {
    Ratios ratios =
        new Ratios("-K 50 -weights beside LWL -K 50, with NaiveBayes, loading included", "s");
    Path generated = Files.createTempFile("generated", ".arff");
    try {
      Files.writeString(generated, Data.uniform(8_000, 16, 1).toString());
      for (Path file : List.of(Path.of("datasets", "diabetes.arff"), generated)) {
        String rows = Data.read(file).size() + " rows, ";
        compare(ratios, rows + "new JVM", InterfaceSpeed::commandLine, file);
        compare(ratios, rows + "Evaluation", InterfaceSpeed::evaluation, file);
        compare(ratios, rows + "Experimenter", InterfaceSpeed::experimenter, file);
      }
    } finally {
      Files.delete(generated);
    }
  }

  private static void compare(Ratios ratios, String name, Door door, Path file) throws Exception {
    AbstractClassifier peer = Data.scheme(".lazy.LWL -K 50 -W .bayes.NaiveBayes");
    AbstractClassifier ours = Data.scheme("LazyMeta -K 50 -weights -W .bayes.NaiveBayes");
    double[] times =
        Stopwatch.inTurns(
            () -> door.crossValidate(peer, file), () -> door.crossValidate(ours, file));
    ratios.add(name, times[0], times[1], "");
  }

  private static void commandLine(AbstractClassifier scheme, Path file) throws Exception {
    List<String> args =
        new ArrayList<>(List.of(scheme.getClass().getName(), "-v", "-t", file.toString()));
    Collections.addAll(args, scheme.getOptions());
    Process process =
        FreshJvm.running(List.of(), "weka.Run", args).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (!output.contains("Correctly Classified")) {
      throw new IllegalStateException(output);
    }
  }

  private static void evaluation(AbstractClassifier scheme, Path file) throws Exception {
    Instances data = Data.read(file);
    new Evaluation(data).crossValidateModel(scheme, data, CrossValidation.COUNT, new Random(1));
  }

  private static void experimenter(AbstractClassifier scheme, Path file) throws Exception {
    experiment(scheme, Data.read(file), 1);
  }

  static void experiment(Classifier scheme, Instances data, int runs) throws Exception {
    ClassifierSplitEvaluator evaluator = new ClassifierSplitEvaluator();
    evaluator.setClassifier(scheme);
    CSVResultListener listener = new CSVResultListener();
    File results = File.createTempFile("results", ".csv");
    results.deleteOnExit();
    listener.setOutputFile(results);
    CrossValidationResultProducer producer = new CrossValidationResultProducer();
    producer.setSplitEvaluator(evaluator);
    producer.setResultListener(listener);
    producer.setInstances(data);
    producer.preProcess();
    for (int run = 1; run <= runs; run++) {
      producer.doRun(run);
    }
    producer.postProcess();
  }
}
