package lazymeta.gui;

import java.awt.Color;
import java.awt.Paint;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import lazymeta.report.Charts;
import lazymeta.report.PlainText;
import org.jfree.chart.renderer.PaintScale;
import weka.core.Attribute;
import weka.core.Instance;

/**
 * Sorts rows into coloured groups: by label, or for a numeric class by their side of some value.
 */
final class ClassColours {
  private static final double PALE = 0.22;

  private final Attribute target;
  private final double divide;

  ClassColours(Attribute target, double divide) {
    this.target = target;
    this.divide = divide;
  }

  int groupOf(double classValue) {
    return target.isNominal() ? (int) classValue : classValue > divide ? 1 : 0;
  }

  String nameOf(int group) {
    return target.isNominal()
        ? PlainText.value(target, group)
        : (group == 0 ? "Up to " : "Above ") + PlainText.value(target, divide);
  }

  /**
   * Pale background colours for predictions: one for each label, or a gradient across the range of
   * a number.
   */
  PaintScale shades(DoubleSummaryStatistics range) {
    return new PaintScale() {
      @Override
      public double getLowerBound() {
        return range.getMin();
      }

      @Override
      public double getUpperBound() {
        return range.getMax();
      }

      @Override
      public Paint getPaint(double value) {
        int group = groupOf(value);
        double end = group == 0 ? getLowerBound() : getUpperBound();
        double strength =
            target.isNominal() || end == divide
                ? PALE
                : 2 * PALE * (value - divide) / (end - divide);
        float[] rgb = Charts.colour(group).getRGBColorComponents(null);
        IntStream.range(0, rgb.length)
            .forEach(at -> rgb[at] = (float) (1 - strength * (1 - rgb[at])));
        return new Color(rgb[0], rgb[1], rgb[2]);
      }
    };
  }

  /** Adds each group of some rows to a plot. {@code points} are theirs, in the same order. */
  void addTo(Scatter scatter, List<Instance> rows, List<double[]> points, float size) {
    Map<Integer, List<double[]>> groups = new TreeMap<>();
    for (int row = 0; row < rows.size(); row++) {
      groups
          .computeIfAbsent(groupOf(rows.get(row).classValue()), key -> new ArrayList<>())
          .add(points.get(row));
    }
    groups.forEach((group, own) ->
        scatter.add(nameOf(group), own, Charts.colour(group), Charts.marker(group, size), true));
  }
}
