package lazymeta.model;

import java.util.List;
import java.util.stream.Stream;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.SingleClassifierEnhancer;
import weka.classifiers.meta.CostSensitiveClassifier;
import weka.classifiers.meta.FilteredClassifier;
import weka.classifiers.misc.InputMappedClassifier;
import weka.core.Instances;
import weka.core.LogHandler;
import weka.gui.Logger;

/** The meta classifiers that hand each query on to one inner scheme. */
public final class Wrappers {
  private static final List<Class<?>> CLASSES =
      List.of(FilteredClassifier.class, InputMappedClassifier.class, CostSensitiveClassifier.class);

  private Wrappers() {}

  /** The wrappers around a scheme, outermost first. */
  public static List<Classifier> of(Classifier scheme) {
    return Stream.iterate(scheme, Wrappers::isWrapper, Wrappers::inner).toList();
  }

  /** The scheme inside all wrappers. */
  public static Classifier innermost(Classifier scheme) {
    return isWrapper(scheme) ? innermost(inner(scheme)) : scheme;
  }

  /** Builds a copy of a scheme. Progress goes to the log, or to the terminal if that is null. */
  public static Classifier build(Classifier scheme, Instances training, Logger log)
      throws Exception {
    Classifier copy = AbstractClassifier.makeCopy(scheme);
    if (innermost(copy) instanceof LogHandler logged) {
      logged.setLog(log);
    }
    copy.buildClassifier(training);
    return copy;
  }

  private static boolean isWrapper(Classifier scheme) {
    return CLASSES.contains(scheme.getClass());
  }

  private static Classifier inner(Classifier wrapper) {
    return ((SingleClassifierEnhancer) wrapper).getClassifier();
  }
}
