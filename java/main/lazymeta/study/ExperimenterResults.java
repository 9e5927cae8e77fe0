package lazymeta.study;

import java.io.ObjectStreamClass;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weka.classifiers.Classifier;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;
import weka.core.OptionHandler;
import weka.core.Utils;

/** A study's folds as the data set that the Experimenter writes, and its Analyse tab opens. */
public final class ExperimenterResults {
  private static final List<String> KEYS =
      List.of("Dataset", "Run", "Fold", "Scheme", "Scheme_options", "Scheme_version_ID");

  private ExperimenterResults() {}

  /** One row for each data set, scheme and fold. */
  public static Instances of(Study study) {
    List<List<String>> keys = new ArrayList<>();
    List<ToDoubleFunction<Statistic>> folds = new ArrayList<>();
    for (Study.Row row : study.rows()) {
      for (Results results : row.all()) {
        IntStream.range(0, results.size())
            .forEach(fold -> {
              keys.add(key(row.data(), study.protocol(), fold, results.scheme()));
              folds.add(statistic -> results.value(fold, statistic));
            });
      }
    }
    List<Statistic> statistics =
        Stream.of(Statistic.values())
            .filter(
                each -> folds.stream().anyMatch(fold -> !Double.isNaN(fold.applyAsDouble(each))))
            .toList();
    Instances table = header(keys, statistics);
    for (int row = 0; row < keys.size(); row++) {
      List<String> key = keys.get(row);
      DoubleStream labels =
          IntStream.range(0, key.size())
              .mapToDouble(column -> table.attribute(column).indexOfValue(key.get(column)));
      table.add(
          new DenseInstance(
              1,
              DoubleStream.concat(labels, statistics.stream().mapToDouble(folds.get(row)))
                  .toArray()));
    }
    return table;
  }

  private static Instances header(List<List<String>> keys, List<Statistic> statistics) {
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (String name : KEYS) {
      int column = attributes.size();
      attributes.add(
          new Attribute(
              "Key_" + name, keys.stream().map(key -> key.get(column)).distinct().toList()));
    }
    statistics.forEach(statistic -> attributes.add(new Attribute(statistic.column())));
    return new Instances("LazyStudy", attributes, keys.size());
  }

  private static List<String> key(String data, Protocol protocol, int fold, Classifier scheme) {
    return List.of(
        data,
        Integer.toString(protocol.firstRun() + fold / protocol.folds()),
        Integer.toString(1 + fold % protocol.folds()),
        scheme.getClass().getName(),
        scheme instanceof OptionHandler handler ? Utils.joinOptions(handler.getOptions()) : "",
        Long.toString(ObjectStreamClass.lookup(scheme.getClass()).getSerialVersionUID()));
  }
}
