package lazymeta.render;

import java.awt.Color;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lazymeta.engine.Assessment;
import lazymeta.engine.Assessment.Reason;
import lazymeta.engine.Policy;
import lazymeta.report.Bars;
import lazymeta.report.Charts;
import lazymeta.report.PlainText;
import lazymeta.workbench.ExplainedRow;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.data.xy.XYSeries;
import weka.core.Attribute;

/** Charts of effects: one row's, their mean sizes, and one attribute's against its values. */
public final class EffectCharts {
  private static final int MOST_STEPS = 6;

  /** An effect below this share of the strongest gets no step of its own. */
  private static final double LEAST_STEP = 0.03;

  private static final int MOST_LABELS = 12;
  private static final int LONGEST_LABEL = 14;

  private EffectCharts() {}

  /** Steps from the average answer to the row's. */
  public static JFreeChart waterfall(ExplainedRow row) {
    Attribute target = row.classAttribute();
    Assessment assessment = row.assessment();
    List<Reason> effects = assessment.effects();
    double answer = assessment.distribution()[assessment.label()];
    double level = assessment.average();
    Bars bars = new Bars();
    bars.add("Average answer", level, level, Color.BLACK, ReasonText.answer(target, level));
    int steps = 0;
    while (steps < Math.min(MOST_STEPS, effects.size())
        && Math.abs(effects.get(steps).effect()) > LEAST_STEP * Math.abs(effects.get(0).effect())) {
      Reason reason = effects.get(steps++);
      addStep(bars, ReasonText.subject(reason, row.listed()), target, level, reason.effect());
      level += reason.effect();
    }
    if (steps < effects.size() && level != answer) {
      int rest = effects.size() - steps;
      addStep(
          bars,
          rest == 1 ? "1 other attribute" : rest + " other attributes",
          target,
          level,
          answer - level);
    }
    bars.add("This row", answer, answer, Color.BLACK, ReasonText.answer(target, answer));
    return bars.chart("How each value moves " + ReasonText.moved(target, assessment.label()), "");
  }

  private static void addStep(
      Bars bars, String name, Attribute target, double from, double effect) {
    String label = (effect < 0 ? "\u2212" : "+") + ReasonText.size(target, effect);
    bars.add(name, from, from + effect, Charts.colour(effect < 0 ? 0 : 1), label);
  }

  /** The mean size of the first few attributes' effects. */
  public static JFreeChart importance(
      List<Reason> importance, int most, Attribute target, Policy policy) {
    Bars bars = new Bars();
    importance.stream()
        .limit(most)
        .forEach(each ->
            bars.add(
                ReasonText.name(each),
                0,
                each.effect(),
                Charts.colour(0),
                ReasonText.size(target, each.effect())));
    String moved =
        target.isNominal() && policy.positive == Policy.NONE
            ? "the chance of the likeliest label"
            : ReasonText.moved(target, policy.positive);
    return bars.chart(
        "How far each attribute moves " + moved + ", on average",
        "No attribute moves the answers.");
  }

  /** An attribute's effects on some rows. Of its labels, only the commonest are shown. */
  static JFreeChart againstValues(Attribute attribute, List<Assessment> rows, Attribute target) {
    List<Reason> reasons =
        rows.stream()
            .flatMap(row -> row.effects().stream())
            .filter(each -> each.attribute().index() == attribute.index())
            .toList();
    List<Double> labels = attribute.isNominal() ? commonest(reasons) : List.of();
    XYSeries points = new XYSeries("", false);
    Random jitter = new Random(1);
    double unit = target.isNominal() ? 100 : target.isDate() ? 1 / 864e5 : 1;
    for (Reason each : reasons) {
      if (labels.contains(each.value())) {
        points.add(
            labels.indexOf(each.value()) + 0.5 * (jitter.nextDouble() - 0.5), unit * each.effect());
      } else if (attribute.isNumeric() && Double.isFinite(each.value())) {
        points.add(each.value(), unit * each.effect());
      }
    }
    ValueAxis across = Axes.of(attribute);
    if (attribute.isNominal()) {
      Stream<String> names =
          labels.stream()
              .map(label -> PlainText.shortened(PlainText.value(attribute, label), LONGEST_LABEL));
      across = Charts.steps(null, names);
      across.setVerticalTickLabels(labels.size() > 4);
    }
    across.setLabel(null);
    String effect =
        target.isNominal() ? "Effect, in points" : target.isDate() ? "Effect, in days" : "Effect";
    XYPlot plot = Charts.cloud(points, across, new NumberAxis(effect));
    plot.setRangeZeroBaselineVisible(true);
    return Charts.titled(plot, PlainText.shortened(attribute.name(), 40));
  }

  /** In the order of their mean effects. */
  private static List<Double> commonest(List<Reason> reasons) {
    return reasons.stream()
        .collect(Collectors.groupingBy(Reason::value, Collectors.counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.<Double, Long>comparingByValue().reversed())
        .limit(MOST_LABELS)
        .map(Map.Entry::getKey)
        .sorted(
            Comparator.comparing(
                reasons.stream()
                        .collect(
                            Collectors.groupingBy(
                                Reason::value, Collectors.averagingDouble(Reason::effect)))
                    ::get))
        .toList();
  }
}
