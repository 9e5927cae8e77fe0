package lazymeta.gui;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lazymeta.workbench.Workbench;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.gui.ResultHistoryPanel;
import weka.gui.explorer.ClassifierPanel;
import weka.gui.explorer.Explorer;

/** A model in the result list of the Explorer's Classify tab. */
final class ClassifyResult {
  final String name;
  final Classifier model;

  /** The header of the model's training data. Null if the model was loaded without it. */
  final Instances header;

  private ClassifyResult(String name, List<?> parts) {
    this.name = name;
    model = first(parts, Classifier.class);
    header = first(parts, Instances.class);
  }

  private static <T> T first(List<?> parts, Class<T> type) {
    return parts.stream().filter(type::isInstance).map(type::cast).findFirst().orElse(null);
  }

  /** The models that the Lazy tab can explain, newest first. */
  static List<ClassifyResult> allIn(Explorer explorer) {
    List<ClassifyResult> results = new ArrayList<>();
    Stream.ofNullable(explorer)
        .flatMap(own -> own.getPanels().stream())
        .filter(ClassifierPanel.class::isInstance)
        .forEach(tab -> {
          ResultHistoryPanel history = ((ClassifierPanel) tab).getResultHistory();
          for (int index = history.getList().getModel().getSize() - 1; index >= 0; index--) {
            String name = history.getNameAtIndex(index);
            if (history.getNamedObject(name) instanceof List) {
              results.add(new ClassifyResult(name, (List<?>) history.getNamedObject(name)));
            }
          }
        });
    results.removeIf(result -> result.model == null || !Workbench.takes(result.model));
    return results;
  }
}
