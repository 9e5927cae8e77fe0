package lazymeta;

import weka.core.Attribute;
import weka.core.UnsupportedAttributeTypeException;

/** Advice about a class that cannot be learned as it is. */
final class ClassAdvice {
  private ClassAdvice() {}

  /** The notice for data that has nothing but its class. */
  static String forItAlone(Attribute target) {
    return "The data has no attribute but the class, '"
        + target.name()
        + "', so it answers as ZeroR does. If it came from a CSV file, check the field separator.";
  }

  /** Returns the refusal unchanged if the class attribute is not its cause. */
  static UnsupportedAttributeTypeException addTo(
      UnsupportedAttributeTypeException refusal, LazyClassifier scheme, Attribute target) {
    if (scheme.getCapabilities().test(target, true)
        || !(target.isNumeric() || target.isNominal())) {
      return refusal;
    }
    String waysOut =
        target.isNumeric()
            ? "If its numbers are codes for classes, convert it with the filter NumericToNominal."
                + " To predict a number, choose a base learner such as -W"
                + " weka.classifiers.trees.M5P"
            : "Choose a base learner such as -W weka.classifiers.trees.J48";
    return new UnsupportedAttributeTypeException(
        String.format(
            "%s's base learner, %s, cannot predict the %s class '%s'. %s, or use LazyBlend.",
            scheme.getClass().getSimpleName(),
            scheme.getClassifier().getClass().getSimpleName(),
            Attribute.typeToString(target),
            target.name(),
            waysOut));
  }
}
