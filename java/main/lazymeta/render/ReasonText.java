package lazymeta.render;

import java.util.List;
import java.util.stream.Collectors;
import lazymeta.engine.Assessment.Reason;
import lazymeta.report.PlainText;
import lazymeta.workbench.ListedRow;
import weka.core.Attribute;

/** Reasons in words, the same in every output. */
public final class ReasonText {
  private static final int LONGEST_VALUE = 40;

  /** More near copies than this are only counted. */
  private static final int MOST_COPIES = 2;

  private ReasonText() {}

  /** The value that a reason is about, such as {@code age = 61} or {@code note has "refund"}. */
  public static String subject(Reason reason, ListedRow row) {
    String name = PlainText.line(reason.attribute().name());
    if (!reason.words().isEmpty()) {
      return reason.words().stream()
          .map(word -> PlainText.shortened(word, LONGEST_VALUE))
          .collect(Collectors.joining("\", \"", name + " has \"", "\""));
    }
    String value = row.valueOf(reason.attribute());
    return name
        + " = "
        + (reason.attribute().isString() ? PlainText.shortened(value, LONGEST_VALUE) : value)
        + copies(reason);
  }

  /** Its attribute, with those that it stands for. */
  public static String name(Reason reason) {
    return PlainText.line(reason.attribute().name()) + copies(reason);
  }

  private static String copies(Reason reason) {
    List<Attribute> copies = reason.nearCopies();
    if (copies.isEmpty()) {
      return "";
    }
    if (!reason.band().isEmpty()) {
      return PlainText.line(
          ", in the band " + reason.band().get(0).name() + " to " + reason.band().get(1).name());
    }
    return copies.size() > MOST_COPIES
        ? ", with " + copies.size() + " near copies"
        : copies.stream()
            .map(each -> ", with " + PlainText.line(each.name()))
            .collect(Collectors.joining());
  }

  /** What effects move: "the chance of yes", or the name of a numeric class. */
  public static String moved(Attribute target, int label) {
    return target.isNominal()
        ? "the chance of " + PlainText.value(target, label)
        : PlainText.line(target.name());
  }

  /** The size of an effect, without its sign, in points of a chance or in the class's unit. */
  public static String size(Attribute target, double effect) {
    double size = Math.abs(effect) * (target.isNominal() ? 100 : target.isDate() ? 1 / 864e5 : 1);
    return PlainText.signed(size).substring(1)
        + (target.isNominal() ? " points" : target.isDate() ? " days" : "");
  }

  /** A chance in percent, or a class value. */
  public static String answer(Attribute target, double value) {
    if (target.isNominal()) {
      return PlainText.percent(value);
    }
    return target.isDate()
        ? PlainText.value(target, value)
        : PlainText.within(Math.abs(value) / 1000, value);
  }
}
