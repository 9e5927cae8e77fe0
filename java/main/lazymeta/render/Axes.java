package lazymeta.render;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.stream.IntStream;
import lazymeta.data.WallClock;
import lazymeta.report.Charts;
import lazymeta.report.PlainText;
import org.jfree.chart.axis.DateAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import weka.core.Attribute;

/** The axes of plots. */
public final class Axes {
  private Axes() {}

  /** For an attribute's labels, dates or numbers. */
  public static ValueAxis of(Attribute attribute) {
    String name = PlainText.line(attribute.name());
    if (attribute.isNominal()) {
      return Charts.steps(
          name,
          IntStream.range(0, attribute.numValues())
              .mapToObj(label -> PlainText.value(attribute, label)));
    }
    return attribute.isDate()
        ? new DateAxis(name, WallClock.zoneOf(attribute), Locale.getDefault())
        : numbers(name);
  }

  /** For numbers, which need not be near 0. */
  public static NumberAxis numbers(String name) {
    NumberAxis axis = new NumberAxis(name);
    axis.setAutoRangeIncludesZero(false);
    // Years would get a comma.
    axis.setNumberFormatOverride(
        new DecimalFormat("0.##########", DecimalFormatSymbols.getInstance(Locale.ROOT)));
    return axis;
  }
}
