package lazymeta.engine;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import weka.core.Attribute;

/**
 * An answer that one can act on: how sure it is, why, and whether the row is like any seen before.
 */
public final class Assessment {
  /** The share of new rows for which {@link #interval} and {@link #possibleLabels} hold. */
  public static final double CONFIDENCE = 0.9;

  /** From this {@link #unusualness} on, an answer deserves a warning. */
  public static final double UNUSUAL = 99;

  /** A value of the row that moved the answer. */
  public static final class Reason {
    private final Attribute attribute;
    private final double value;
    private final double contrast;
    private final double effect;

    /** Each argument is what the method of the same name returns. */
    public Reason(Attribute attribute, double value, double contrast, double effect) {
      this.attribute = attribute;
      this.value = value;
      this.contrast = contrast;
      this.effect = effect;
    }

    /** The attribute, in the training data's header. */
    public Attribute attribute() {
      return attribute;
    }

    /** The row's own value. */
    public double value() {
      return value;
    }

    /** The attribute's median or commonest value in training; NaN for a text. */
    public double contrast() {
      return contrast;
    }

    /**
     * How much the row's own value raises the prediction, or the probability of the most likely
     * label, above the model's average answer. This is its Shapley value.
     */
    public double effect() {
      return effect;
    }
  }

  private final Attribute target;
  private final Outline outline;
  private final List<Reason> reasons;
  private final double unusualness;
  private final List<Attribute> unusualAttributes;

  /** Each argument is what the method of the same name returns. */
  public Assessment(
      Attribute target,
      Outline outline,
      List<Reason> reasons,
      double unusualness,
      List<Attribute> unusualAttributes) {
    this.target = target;
    this.outline = outline;
    this.reasons = List.copyOf(reasons);
    this.unusualness = unusualness;
    this.unusualAttributes = List.copyOf(unusualAttributes);
  }

  /** The prediction, as {@code distributionForInstance} gives it. */
  public double[] distribution() {
    return outline.distribution().clone();
  }

  /** The two ends of a numeric class's interval, if the model has intervals. */
  public Optional<double[]> interval() {
    return outline.interval().map(double[]::clone);
  }

  /** The labels that the row may have, the likeliest first, if the model can tell. */
  public Optional<List<String>> possibleLabels() {
    return outline
        .labelSet()
        .map(labels -> Arrays.stream(labels).mapToObj(target::value).collect(Collectors.toList()));
  }

  /** The few values that moved the answer most, the strongest first. */
  public List<Reason> reasons() {
    return reasons;
  }

  /** The training rows that count most, in order of weight. Their distance is NaN. */
  public List<Explanation.Neighbour> cases() {
    return outline.cases();
  }

  /** From 0 to 100: the share of training rows, each left out in turn, that are less unusual. */
  public double unusualness() {
    return unusualness;
  }

  /** The attributes to blame for a high {@link #unusualness}, the worst first. */
  public List<Attribute> unusualAttributes() {
    return unusualAttributes;
  }
}
