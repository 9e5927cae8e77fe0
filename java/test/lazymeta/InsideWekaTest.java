package lazymeta;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.io.File;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import lazymeta.bench.Data;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import weka.attributeSelection.ASEvaluation;
import weka.attributeSelection.AttributeEvaluator;
import weka.attributeSelection.SubsetEvaluator;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.classifiers.meta.MultiClassClassifier;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.SerializedObject;
import weka.core.Utils;
import weka.core.neighboursearch.LinearNNSearch;
import weka.core.neighboursearch.NativeNNSearch;
import weka.core.neighboursearch.NearestNeighbourSearch;
import weka.filters.Filter;

/**
 * The schemes work inside every class in WEKA's jar that takes a classifier or a search, wherever
 * LWL or LinearNNSearch does.
 */
class InsideWekaTest {
  private static final List<Class<?>> HOST_KINDS =
      List.of(Classifier.class, ASEvaluation.class, Filter.class);
  private static final List<Class<?>> GUEST_KINDS =
      List.of(Classifier.class, Classifier[].class, NearestNeighbourSearch.class);

  /** The command lines of all hosts, with the options that change how they treat a guest. */
  private static List<String> hosts() throws Exception {
    List<String> hosts = new ArrayList<>();
    File weka =
        new File(Classifier.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (JarFile jar = new JarFile(weka)) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry
            .getName()
            .matches("weka/(classifiers|attributeSelection|filters)/[\\w/]+\\.class")) {
          Class<?> type =
              Class.forName(
                  entry.getName().replace(".class", "").replace('/', '.'),
                  false,
                  Classifier.class.getClassLoader());
          if (HOST_KINDS.stream().anyMatch(kind -> kind.isAssignableFrom(type))
              && !Modifier.isAbstract(type.getModifiers())
              && !sockets(type).isEmpty()) {
            hosts.add(type.getName());
          }
        }
      }
    }
    Stream.of(" -M 1", " -M 2", " -M 3", " -M 3 -P")
        .map(options -> MultiClassClassifier.class.getName() + options)
        .forEach(hosts::add);
    hosts.add(
        "weka.classifiers.meta.CostSensitiveClassifier -cost-matrix \"[0 1 2; 1 0 1; 3 1 0]\"");
    hosts.add("weka.classifiers.meta.Bagging -O -num-slots 2 -represent-copies-using-weights");
    return hosts;
  }

  private static List<PropertyDescriptor> sockets(Class<?> type) throws Exception {
    return Stream.of(Introspector.getBeanInfo(type).getPropertyDescriptors())
        .filter(property ->
            property.getWriteMethod() != null && GUEST_KINDS.contains(property.getPropertyType()))
        .toList();
  }

  /** Puts a copy of the guest wherever it fits, and tells whether it fitted anywhere. */
  private static boolean plugIn(Object guest, Object host) throws Exception {
    boolean fitted = false;
    for (PropertyDescriptor socket : sockets(host.getClass())) {
      Object copy = new SerializedObject(guest).getObject();
      Object value =
          socket.getPropertyType().isArray() && copy instanceof Classifier classifier
              ? new Classifier[] {classifier}
              : copy;
      if (socket.getPropertyType().isInstance(value)) {
        socket.getWriteMethod().invoke(host, value);
        fitted = true;
      }
    }
    return fitted;
  }

  /** Uses a host as its users do, and tells whether it had room for the guest. */
  private static boolean use(String commandLine, Object guest, Instances given) throws Exception {
    String[] words = Utils.splitOptions(commandLine);
    Object host = Utils.forName(Object.class, words[0], Arrays.copyOfRange(words, 1, words.length));
    Instances data = new Instances(given);
    if (!plugIn(guest, host)) {
      return false;
    }
    if (host instanceof Classifier classifier) {
      classifier.buildClassifier(data);
      Evaluation evaluation = new Evaluation(data);
      evaluation.evaluateModel(classifier, data);
      assertTrue(Double.isFinite(evaluation.rootMeanSquaredError()));
    } else if (host instanceof Filter filter) {
      filter.setInputFormat(data);
      Filter.useFilter(data, filter);
    } else {
      ((ASEvaluation) host).buildEvaluator(data);
      if (host instanceof AttributeEvaluator evaluator) {
        assertTrue(Double.isFinite(evaluator.evaluateAttribute(0)));
      } else {
        for (long subset : new long[] {0, 3}) {
          assertTrue(
              Double.isFinite(
                  ((SubsetEvaluator) host).evaluateSubset(BitSet.valueOf(new long[] {subset}))));
        }
      }
    }
    return true;
  }

  private static boolean works(String host, Object guest, Instances data) {
    try {
      return use(host, guest, data);
    } catch (Exception | AssertionError e) {
      return false;
    }
  }

  @TestFactory
  List<DynamicTest> everyHost() throws Exception {
    List<DynamicTest> tests = new ArrayList<>();
    for (Instances data :
        List.of(Data.uniform(36, 2, 1), Generated.table(36, 2, 0, 1, Generated::wave))) {
      for (String host : hosts()) {
        String name = host + ", " + Attribute.typeToString(data.classAttribute()) + " class, ";
        if (works(host, Data.scheme(".lazy.LWL"), data)) {
          for (String scheme :
              List.of(
                  "LazyMeta -W .trees.DecisionStump",
                  "LazyBlend",
                  ".lazy.LWL -A weka.core.neighboursearch.NativeNNSearch")) {
            tests.add(
                DynamicTest.dynamicTest(
                    name + scheme, () -> assertTrue(use(host, Data.scheme(scheme), data))));
          }
        }
        if (works(host, new LinearNNSearch(), data)) {
          tests.add(
              DynamicTest.dynamicTest(
                  name + "the search", () -> assertTrue(use(host, new NativeNNSearch(), data))));
        }
      }
    }
    assertTrue(tests.size() > 120, () -> tests.size() + " cases");
    return tests;
  }
}
