package lazymeta.options;

import java.util.Arrays;
import java.util.List;
import lazymeta.core.EnumNames;
import lazymeta.report.PlainText;
import weka.core.Option;
import weka.core.Utils;

/**
 * Reads option values, and names the option if one is bad. WEKA's own {@code OptionMetadata} would
 * ignore that error.
 */
public final class Options {
  private Options() {}

  /** Describes an option. {@code value} is empty for a flag. */
  public static Option describe(String name, String value, String description) {
    String synopsis = value.isEmpty() ? "-" + name : "-" + name + " <" + value + ">";
    String wrapped = String.join("\n\t", Utils.breakUp(description, 70));
    return new Option("\t" + wrapped, name, value.isEmpty() ? 0 : 1, synopsis);
  }

  /** Takes an option's value out of the array. */
  public static String text(String name, String[] options, String otherwise) throws Exception {
    String value = Utils.getOption(name, options);
    return value.isEmpty() ? otherwise : value;
  }

  /** Takes a whole number out of the array. */
  public static int whole(String name, String[] options, int otherwise) throws Exception {
    String value = text(name, options, Integer.toString(otherwise));
    try {
      return Integer.parseInt(value);
    } catch (NumberFormatException e) {
      throw refusal(name, "a whole number", value);
    }
  }

  /** Takes one of an enum's words out of the array. */
  public static <E extends Enum<E>> E choice(String name, String[] options, E otherwise)
      throws Exception {
    String value = text(name, options, EnumNames.of(otherwise));
    for (E constant : otherwise.getDeclaringClass().getEnumConstants()) {
      if (EnumNames.of(constant).equalsIgnoreCase(value)) {
        return constant;
      }
    }
    throw refusal(name, "one of " + EnumNames.choices(otherwise.getDeclaringClass()), value);
  }

  /** Makes the object that an option's value names and configures. */
  public static <T> T create(Class<T> type, String option, String commandLine) throws Exception {
    try {
      String[] words = Utils.splitOptions(commandLine);
      // To WEKA, FilteredClassifier might also be short for RandomizableFilteredClassifier.
      List<String> exact =
          weka.Run.findSchemeMatch(type, words[0], false, true).stream()
              .filter(each -> each.endsWith("." + words[0]))
              .toList();
      String name = exact.size() == 1 ? exact.get(0) : words[0];
      return type.cast(Utils.forName(type, name, Arrays.copyOfRange(words, 1, words.length)));
    } catch (Exception e) {
      throw new IllegalArgumentException(
          "Cannot use -" + option + " \"" + commandLine + "\": " + PlainText.cause(e), e);
    }
  }

  /** Returns the value unless it is negative. */
  public static int notNegative(String name, int value) {
    return atLeast(0, name, value);
  }

  /** Returns the value unless it is below the least. */
  public static int atLeast(int least, String name, int value) {
    if (value < least) {
      throw refusal(name, least + " or more", value);
    }
    return value;
  }

  /** Returns the value unless it is null. */
  public static <T> T present(String name, T value) {
    if (value == null) {
      throw refusal(name, "given", null);
    }
    return value;
  }

  /** The exception for a bad value. */
  public static IllegalArgumentException refusal(String name, String expected, Object value) {
    return new IllegalArgumentException(
        "-" + name + " must be " + expected + ", not '" + value + "'.");
  }
}
