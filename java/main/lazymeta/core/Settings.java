package lazymeta.core;

import java.util.Collections;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.UnsupportedAttributeTypeException;

/**
 * Builds the JSON settings for the core. They contain no text from the user, so nothing needs
 * escaping.
 */
public final class Settings {
  private final StringBuilder json = new StringBuilder();
  private boolean hasClass;
  private int[] texts = {};

  Settings(Instances header, Predicate<Attribute> active) {
    this(header, active, Settings::kindOf);
  }

  private Settings(
      Instances header, Predicate<Attribute> active, Function<Attribute, String> kindOf) {
    StringJoiner kinds = new StringJoiner(",", "[", "]");
    for (int index = 0; index < header.numAttributes(); index++) {
      Attribute attribute = header.attribute(index);
      boolean counts = index != header.classIndex() && active.test(attribute);
      kinds.add(counts ? kindOf.apply(attribute) : "\"ignored\"");
    }
    json.append("{\"attributes\":").append(kinds);
  }

  /**
   * The settings of a blend, which also learns from dates and texts. {@code given} has the user's
   * attribute for each place, since a learner may see a date as a number.
   */
  public static Settings forBlend(Instances header, IntFunction<Attribute> given, int threads) {
    Function<Attribute, String> kindOf =
        each ->
            each.isString()
                ? "\"text\""
                : given.apply(each.index()).isDate() ? "\"date\"" : kindOf(each);
    Settings settings = new Settings(header, each -> true, kindOf);
    settings.texts =
        IntStream.range(0, header.numAttributes())
            .filter(at -> header.attribute(at).isString())
            .toArray();
    return settings.withClass(header).with("threads", threads);
  }

  int[] texts() {
    return texts;
  }

  private static String kindOf(Attribute attribute) {
    if (attribute.isNumeric()) {
      return "\"numeric\"";
    }
    if (attribute.isNominal()) {
      return "{\"nominal\":" + attribute.numValues() + "}";
    }
    throw new IllegalArgumentException(adviceOn(attribute));
  }

  /** Adds the attribute's name to WEKA's refusal of a string or relational attribute. */
  public static UnsupportedAttributeTypeException withAdvice(
      UnsupportedAttributeTypeException refusal, Instances data) {
    for (Attribute attribute : Collections.list(data.enumerateAttributes())) {
      if (attribute.isString() || attribute.isRelationValued()) {
        return new UnsupportedAttributeTypeException(
            refusal.getMessage() + " " + adviceOn(attribute));
      }
    }
    return refusal;
  }

  private static String adviceOn(Attribute attribute) {
    return String.format(
        "The %s attribute '%s' has no distance. Remove it, or convert it first%s.",
        Attribute.typeToString(attribute),
        attribute.name(),
        attribute.isString() ? " with StringToNominal or StringToWordVector" : "");
  }

  /**
   * Tells the core which attribute is the class, so that it stores classes and weights and can
   * learn.
   */
  Settings withClass(Instances header) {
    json.append(",\"class\":{\"attribute\":").append(header.classIndex());
    json.append(",\"labels\":").append(header.classAttribute().numValues()).append('}');
    hasClass = true;
    return this;
  }

  boolean hasClass() {
    return hasClass;
  }

  Settings with(String key, Object value) {
    String quote = value instanceof String ? "\"" : "";
    json.append(",\"").append(key).append("\":").append(quote).append(value).append(quote);
    return this;
  }

  String toJson() {
    return json + "}";
  }
}
